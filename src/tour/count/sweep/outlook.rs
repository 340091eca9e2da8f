//! Estimates the size of each of a sweep's layers, without making the large ones.
//!
//! A [`Survey`] gives the covers of every layer. At first each cover is a state of its own. Later
//! more and more of them share one, until the frontier has as many states as it can hold. The first
//! layers are made for real, and the rest follow that curve from there.

use super::bucket::Bucket;
use super::course::{BACKWARD, Course, FORWARD};
use super::frontier::Frontier;
use super::pairing::RankMaps;
use super::share::Share;
use super::survey::Survey;
use super::worker::{Worker, first_layer};
use crate::runtime::Instant;
use crate::tour::count::store::Store;
use crate::{Budget, GaveUp};

/// The patterns that a survey follows beside a count, and where the forecast is all that is asked for.
pub(super) const QUICK_SURVEY: usize = 2048;
pub(super) const CAREFUL_SURVEY: usize = 8192;
/// A half with more steps is long and narrow, and its layers soon repeat.
const MOST_SURVEYED_STEPS: usize = 512;
/// The curve is moved to fit this many of the last layers that were made.
const ANCHORS: usize = 3;
/// Half of that move is forgotten each time the states have grown by so many bits.
const ANCHOR_HALF_LIFE: f64 = 7.0;
/// Small layers cost more for each state than large ones, whose patterns have many pairings.
const LARGE_LAYER_PACE: f64 = 0.6;
/// Laying a step out takes as long as so many states, which is most of the time on a very narrow board.
const STEP_OVERHEAD: f64 = 6000.0;
/// The join takes as long as this many steps of both middle layers.
const JOIN_STEPS: f64 = 1.5;

/// The logarithms to base 2 of a layer's covers and of its states.
#[derive(Clone, Copy)]
struct Guess {
    cover_bits: f64,
    state_bits: f64,
}

impl Guess {
    /// The figures were fitted to the largest layers of real counts, of up to 16 billion states,
    /// for the knight, the king and the wazir.
    fn of(survey: &Survey, has_hub: bool) -> Self {
        // How gradually the states part from the covers.
        const BEND: f64 = 3.5;
        // A tour's end can be wherever a cell lacks a link, so rare patterns are less rare.
        let hub_bits = if has_hub { 1.9 } else { 0.0 };
        let cover_bits = survey.cover_bits.max(0.0);
        let capacity = 1.54 * survey.pattern_bits() + 0.11 * survey.pairing_bits() + hub_bits - 8.4;
        let rounding = BEND * (1.0 + (-(cover_bits - capacity).abs() / BEND).exp2()).log2();
        Self { cover_bits, state_bits: cover_bits.min(capacity) - rounding }
    }

    /// For each step of `half`.
    fn all(
        course: &Course,
        half: usize,
        share: &Share,
        patterns: usize,
        budget: &Budget,
    ) -> Result<Vec<Self>, GaveUp> {
        let surveyed = |share| {
            let mut guesses = Vec::new();
            let go_on = |survey: &Survey| {
                guesses.push(Self::of(survey, course.ends.use_the_hub()));
                guesses.len() < MOST_SURVEYED_STEPS
            };
            Survey::of(course, half, share, patterns, budget, go_on).map(|_| guesses)
        };
        let mut guesses = surveyed(&Share::Whole)?;
        // Runs of keys share the middle's states evenly, and the covers that a run loses on the way show how soon.
        // Any other share soon has all the states.
        if let Share::Keys { parts, .. } = *share {
            let own = surveyed(share)?;
            let lost = |(whole, part): (&Self, &Self)| whole.cover_bits - part.cover_bits;
            let lost_at_last = guesses.iter().zip(&own).next_back().map_or(0.0, lost).max(f64::EPSILON);
            for (whole, part) in guesses.iter_mut().zip(&own) {
                whole.state_bits -=
                    (parts as f64).log2() * (lost((whole, part)) / lost_at_last).clamp(0.0, 1.0);
                whole.cover_bits = part.cover_bits;
            }
        }
        let (surveyed, period) = (guesses.len(), MOST_SURVEYED_STEPS / 2);
        for turn in surveyed..course.halves[half].len() {
            let [earlier, earliest] = [1, 2].map(|periods| guesses[turn - periods * period]);
            guesses.push(Self { cover_bits: 2.0 * earlier.cover_bits - earliest.cover_bits, ..earlier });
        }
        Ok(guesses)
    }
}

/// One layer, measured or guessed.
#[derive(Clone, Copy)]
pub(super) struct Size {
    pub(super) states: f64,
    /// Of a typical count.
    bits: f64,
}

impl Size {
    /// A rank and a count of whole digits, with a little for the buckets' headers.
    pub(super) fn unpacked_bytes(self) -> f64 {
        self.states * (9.0 + 4.0 * (self.bits / 32.0).floor())
    }

    /// A rank takes about two bytes, and the largest count of a bucket some bits more than a typical one.
    pub(super) fn packed_bytes(self) -> f64 {
        self.states * (2.0 + (self.bits + 2.0) / 8.0)
    }

    /// In steps of a state with one digit.
    fn work(self) -> f64 {
        STEP_OVERHEAD + self.states * (1.0 + (self.bits / 32.0).floor() / 2.0)
    }
}

/// A course whose layers have all been guessed.
pub(super) struct Surveyed<'a> {
    course: &'a Course<'a>,
    share: &'a Share,
    guesses: [Vec<Guess>; 2],
}

impl<'a> Surveyed<'a> {
    pub(super) fn new(
        course: &'a Course,
        share: &'a Share,
        patterns: usize,
        budget: &Budget,
    ) -> Result<Self, GaveUp> {
        let of_half = |half| Guess::all(course, half, share, patterns, budget);
        Ok(Self { course, share, guesses: [of_half(FORWARD)?, of_half(BACKWARD)?] })
    }

    /// Layers are made for real while each has at most about `most` states, and all have five times as many.
    pub(super) fn outlook(&self, most: f64, store: &Store) -> Result<Outlook, GaveUp> {
        let Self { course, share, guesses } = self;
        let (mut layers, mut seconds, mut work, mut is_all_made) = ([vec![], vec![]], 0.0, 1.0, true);
        for (half, guesses) in guesses.iter().enumerate() {
            let started = Instant::now();
            let go_on = |made: &[Size]| {
                guesses
                    .get(made.len())
                    .is_some_and(|next| (next.state_bits + miss(made, guesses)).exp2() <= most)
                    && made.len() < MOST_SURVEYED_STEPS
                    && made.iter().map(|size| size.states).sum::<f64>() < 5.0 * most
            };
            let mut sizes = store.borrowed(|store| first_layers(course, half, share, store, go_on))?;
            seconds += Instant::now().saturating_duration_since(started).as_secs_f64();
            work += sizes.iter().map(|size| size.work()).sum::<f64>();
            is_all_made &= sizes.len() == guesses.len();
            let miss = miss(&sizes, guesses);
            let anchor = guesses[..sizes.len()].last().map_or(0.0, |guess| guess.state_bits);
            let guessed = |guess: &Guess| {
                let kept = ((anchor - guess.state_bits).min(0.0) / ANCHOR_HALF_LIFE).exp2();
                let state_bits = (guess.state_bits + kept * miss).min(guess.cover_bits);
                Size { states: state_bits.exp2(), bits: guess.cover_bits - state_bits }
            };
            sizes.extend(guesses[sizes.len()..].iter().map(guessed));
            layers[half] = sizes;
        }
        Ok(Outlook {
            layers,
            has_join: course.has_two_halves(),
            seconds_per_state: seconds / work * if is_all_made { 1.0 } else { LARGE_LAYER_PACE },
        })
    }
}

pub(super) struct Outlook {
    /// By half, the layer after each step.
    pub(super) layers: [Vec<Size>; 2],
    has_join: bool,
    seconds_per_state: f64,
}

impl Outlook {
    /// What the packed layers take at most: the first half's largest, or the second's beside the first's last.
    pub(super) fn packed_bytes(&self) -> f64 {
        let largest =
            |half: usize| self.layers[half].iter().map(|size| size.packed_bytes()).fold(0.0, f64::max);
        let waiting = self.layers[FORWARD].last().map_or(0.0, |size| size.packed_bytes());
        largest(FORWARD).max(waiting + largest(BACKWARD))
    }

    /// How long each step will take, through both halves, and then the join.
    pub(super) fn seconds(&self) -> Vec<f64> {
        let steps = self.layers.iter().flatten().map(|size| size.work());
        let middles = self.layers.iter().filter_map(|half| half.last()).filter(|_| self.has_join);
        let join = JOIN_STEPS * middles.map(|size| size.work()).sum::<f64>();
        steps.chain([join]).map(|work| work * self.seconds_per_state).collect()
    }
}

/// By how many bits the last layers that were `made` outgrew their guesses.
fn miss(made: &[Size], guesses: &[Guess]) -> f64 {
    let misses = made.iter().zip(guesses).map(|(size, guess)| size.states.log2() - guess.state_bits);
    misses.rev().take(ANCHORS).sum::<f64>() / made.len().clamp(1, ANCHORS) as f64
}

/// Sweeps in memory for as long as `go_on` says.
fn first_layers(
    course: &Course,
    half: usize,
    share: &Share,
    store: &Store,
    go_on: impl Fn(&[Size]) -> bool,
) -> Result<Vec<Size>, GaveUp> {
    let (mut frontier, states) = Frontier::new(course, half, share);
    let mut step = frontier.next().expect("a half ends with its frontier");
    let (mut layer, mut sizes) = (first_layer(&step, &states, store)?, Vec::new());
    let (rank_maps, mut workers) = (RankMaps::new(), Vec::new());
    while let Some(next) = go_on(&sizes).then(|| frontier.next()).flatten() {
        layer = Worker::step(layer, [&step, &next], &rank_maps, &mut workers, store)?;
        let bucket = layer.blocks().next().map(|block| Bucket::read(block));
        let top = |bucket: Bucket| bucket.words[bucket.code_words + bucket.digits - 1];
        let bits = bucket.map_or(0, |bucket| 32 * bucket.digits - top(bucket).leading_zeros() as usize);
        sizes.push(Size { states: layer.states.max(1) as f64, bits: bits as f64 });
        step = next;
    }
    Ok(sizes)
}
