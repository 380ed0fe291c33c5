//! What a thread is doing, posted where another can see that it has hung.
//!
//! Code under test runs in named *steps*. Only a step can be overdue, so waiting for a lock or for
//! an outside program never is. A step reads no clock: the watchdog notices that it is still the
//! same one.

use std::any::Any;
use std::cell::OnceCell;
use std::fmt::Display;
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use super::lock::lock;
use super::panics::guard;
use super::sample::Sample;

/// How often a watchdog should look. It sets how soon Ctrl-C takes effect, too.
pub(crate) const TICK: Duration = Duration::from_millis(20);
/// A longer pause between two looks means that the whole process was suspended.
const LONGEST_TICK: Duration = Duration::from_millis(500);

/// A [`Sample`] of any puzzle.
pub(crate) trait Subject: Any + Send + Sync {
    fn case(&self) -> &dyn Display;
}

impl<C: Display + Send + Sync + 'static> Subject for Sample<C> {
    fn case(&self) -> &dyn Display {
        &self.case
    }
}

#[derive(Default)]
struct Activity {
    step: Option<&'static str>,
    /// Tells a step from the next one of the same name.
    steps_begun: u64,
    subject: Option<Arc<dyn Subject>>,
}

/// Where one thread posts its activity.
#[derive(Clone, Default)]
pub(crate) struct Post(Arc<Mutex<Activity>>);

thread_local! {
    static POST: OnceCell<Post> = const { OnceCell::new() };
}

impl Post {
    /// Makes this the current thread's post. False if the thread has one already.
    pub fn occupy(&self) -> bool {
        POST.with(|post| post.set(self.clone()).is_ok())
    }
}

fn update<T>(change: impl FnOnce(&mut Activity) -> T) -> Option<T> {
    POST.with(|post| post.get().map(|post| change(&mut lock(&post.0))))
}

/// Runs its closure when it is dropped, by a panic too.
struct Restore<F: FnMut()>(F);

impl<F: FnMut()> Drop for Restore<F> {
    fn drop(&mut self) {
        self.0();
    }
}

/// Runs `work` as a step that a watchdog can name.
pub(crate) fn step<T>(name: &'static str, work: impl FnOnce() -> T) -> T {
    let begin = |step: Option<&'static str>| {
        update(|activity| {
            activity.steps_begun += 1;
            std::mem::replace(&mut activity.step, step)
        })
    };
    let outer = begin(Some(name)).flatten();
    let _restore = Restore(|| _ = begin(outer));
    work()
}

/// Runs `work` with this sample as what a hang in it is blamed on.
pub(crate) fn about<T>(subject: Arc<dyn Subject>, work: impl FnOnce() -> T) -> T {
    let mut outer = update(|activity| activity.subject.replace(subject)).flatten();
    let _restore = Restore(|| _ = update(|activity| activity.subject = outer.take()));
    work()
}

/// Lets a generator or a shrinker consult an engine, watched as if it were on trial. A panic gives
/// `None`: it will be a finding when the engine's own turn comes.
pub(crate) fn consult<C: Clone + Display + Send + Sync + 'static, T>(
    engine: &'static str,
    case: &C,
    work: impl FnOnce(&C) -> T,
) -> Option<T> {
    let subject = Arc::new(Sample::new("consulted", case.clone()));
    about(subject, || step(engine, || guard(|| work(case)))).ok()
}

/// A step that has gone on for too long.
pub(crate) struct Overdue {
    pub step: &'static str,
    pub subject: Option<Arc<dyn Subject>>,
}

/// Looks at one post from another thread.
pub(crate) struct Watchdog {
    post: Post,
    steps_seen: u64,
    waited: Duration,
    last_look: Instant,
}

impl Watchdog {
    pub fn new(post: Post) -> Self {
        Self { post, steps_seen: 0, waited: Duration::ZERO, last_look: Instant::now() }
    }

    /// Whether the thread has ended.
    pub fn is_alone(&self) -> bool {
        Arc::strong_count(&self.post.0) == 1
    }

    /// Call it every [`TICK`] or so.
    pub fn look(&mut self, patience: Duration) -> Option<Overdue> {
        let pause = std::mem::replace(&mut self.last_look, Instant::now()).elapsed();
        let activity = lock(&self.post.0);
        if activity.steps_begun == self.steps_seen {
            self.waited += pause.min(LONGEST_TICK);
        } else {
            (self.steps_seen, self.waited) = (activity.steps_begun, Duration::ZERO);
        }
        let step = activity.step.filter(|_| self.waited > patience)?;
        Some(Overdue { step, subject: activity.subject.clone() })
    }
}
