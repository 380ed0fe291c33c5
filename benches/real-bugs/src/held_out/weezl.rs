//! weezl 0.1.2, fixed in 0.1.3: when its LZW dictionary fills up, the encoder throws away bits that it has not yet
//! written.

use std::iter;

use gridproof::puzzle::Dice;
use hegel::{TestCase, generators as gs};
use proptest::collection::vec;
use proptest::prelude::*;
use weezl::BitOrder;
use weezl::decode::Decoder;
use weezl::encode::Encoder;

use crate::bug::Bug;

const LONGEST: usize = 10_000;

pub struct RoundTrip;

impl Bug for RoundTrip {
    const NAME: &str = "weezl";
    type Case = Vec<u8>;

    fn check(bytes: &Vec<u8>) {
        let (mut packed, mut unpacked) = (Vec::new(), Vec::new());
        Encoder::new(BitOrder::Msb, 8)
            .into_stream(&mut packed)
            .encode_all(&bytes[..])
            .status
            .unwrap();
        Decoder::new(BitOrder::Msb, 8)
            .into_stream(&mut unpacked)
            .decode_all(&packed[..])
            .status
            .unwrap();
        assert_eq!(&unpacked, bytes);
    }

    fn witness() -> Self::Case {
        let noise =
            iter::successors(Some(1_u32), |state| Some(state.wrapping_mul(69_069).wrapping_add(1)));
        noise.map(|state| state.to_be_bytes()[0]).take(5_000).collect()
    }

    fn gridproof(dice: &mut Dice) -> Self::Case {
        dice.list(0..=LONGEST, |dice| dice.any())
    }

    fn proptest() -> impl Strategy<Value = Self::Case> {
        vec(any::<u8>(), 0..=LONGEST)
    }

    fn hegel(tc: TestCase) -> Self::Case {
        tc.draw(gs::binary().max_size(LONGEST))
    }
}
