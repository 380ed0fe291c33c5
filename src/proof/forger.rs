//! Tests `verify` by tampering with a valid proof folder. Every tampered version must be rejected.

use std::collections::BTreeSet;
use std::fs;
use std::io;
use std::path::Path;

use fastrand::Rng;

use super::{CASE, CLAIM, CheckEvidence, FILES, SUMS, sums, verify};

/// Whether `error` comes from the operating system, as for a full disk, and so shows no bug in the code that
/// writes or checks proofs.
pub(crate) fn is_the_systems(error: &io::Error) -> bool {
    use io::ErrorKind::{InvalidData, InvalidInput, Other, UnexpectedEof};
    !matches!(error.kind(), InvalidData | InvalidInput | Other | UnexpectedEof)
}

/// Tests `verify` on the valid proof in `folder`. `check` is the puzzle's name and its checker.
///
/// The folder must be verified as it is. It must then be rejected with one random file missing, cut short or
/// changed, and with `wrong_answer` in its claim. Returns a description of the first of these tests that fails,
/// or `None` if all pass. The folder is left corrupted.
pub(crate) fn forge(
    folder: &Path,
    check: (&str, CheckEvidence),
    wrong_answer: &str,
) -> io::Result<Option<String>> {
    let verified = || verify(folder, &[check]).map(|(claim, _)| claim);
    let honest = match verified() {
        Ok(claim) => claim,
        Err(why) => return Ok(Some(format!("a true folder is not verified: {why}"))),
    };
    let names: Vec<&str> = FILES.into_iter().filter(|name| folder.join(name).exists()).collect();
    let listed = fs::read(folder.join(SUMS))?;
    let mut rng = Rng::with_seed(
        listed.iter().fold(0, |seed: u64, &byte| seed.rotate_left(7) ^ u64::from(byte)),
    );
    let name = names[rng.usize(..names.len())];
    let (path, bytes) = (folder.join(name), fs::read(folder.join(name))?);

    let changed = change(&bytes, &mut rng);
    let cut = (!bytes.is_empty()).then(|| &bytes[..rng.usize(..bytes.len())]);
    for (how, forged) in [("missing", None), ("cut", cut), ("changed", Some(&changed[..]))] {
        match forged {
            Some(forged) => fs::write(&path, forged)?,
            None if path.exists() => fs::remove_file(&path)?,
            None => {}
        }
        if verified().is_ok() {
            return Ok(Some(format!("a folder is verified with {name} {how}")));
        }
    }

    // Claim the wrong answer, and rewrite the checksums, so that only the checker can reject the folder. A
    // changed case or claim is restored first: for another case, `wrong_answer` might be right. Changed evidence
    // stays changed, since no evidence at all may prove a wrong answer.
    if name == CASE || name == CLAIM {
        fs::write(&path, bytes)?;
    }
    let claim = fs::read_to_string(folder.join(CLAIM))?;
    let answer = |answer: &str| format!("answer: {answer}\n");
    fs::write(folder.join(CLAIM), claim.replace(&answer(&honest.answer), &answer(wrong_answer)))?;
    let summed: BTreeSet<&str> = names.into_iter().filter(|&name| name != SUMS).collect();
    fs::write(folder.join(SUMS), sums::of(folder, &summed)?)?;
    Ok(verified().is_ok().then(|| format!("a folder is verified with the answer {wrong_answer}")))
}

/// Returns a copy of `bytes` with one byte inserted or replaced at random. The new byte is `0xFF` or one that
/// proof files commonly hold, such as a digit or a separator.
fn change(bytes: &[u8], rng: &mut Rng) -> Vec<u8> {
    const KINDS: &[u8] = b"0123456789 ,-+.d\n\xff";
    let (mut changed, at) = (bytes.to_vec(), rng.usize(..=bytes.len()));
    let byte = KINDS[rng.usize(..KINDS.len())];
    match changed.get_mut(at) {
        Some(old) if *old != byte && rng.bool() => *old = byte,
        _ => changed.insert(at, byte),
    }
    changed
}
