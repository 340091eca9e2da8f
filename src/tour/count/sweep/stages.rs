//! Takes a sweep from pile to pile, a batch of lots at a time, so that little of a layer is ever unpacked.
//!
//! The steps from one pile to the next are a *stage*. A batch that proves too large is done again in
//! halves, and no count depends on how the lots were batched.

use std::collections::BTreeMap;
use std::ops::{ControlFlow, Range};
use std::sync::Mutex;
use std::sync::atomic::Ordering::Relaxed;

use num_bigint::BigUint;

use super::course::{BACKWARD, Course};
use super::join::Joiner;
use super::ledger::Ledger;
use super::pairing::RankMaps;
use super::pattern::{HUB, Pattern, bit};
use super::pile::{LOTS, Pile};
use super::share::Share;
use super::shelf::Shelf;
use super::window::Steps;
use super::worker::{Worker, first_layer};
use crate::GaveUp;
use crate::runtime::{Instant, locked};
use crate::tour::count::layer::Layer;
use crate::tour::count::store::Store;

const JOIN: usize = 2;
const WORD_BYTES: u64 = size_of::<u32>() as u64;
/// A layer this small is not worth packing.
const LEAST_BATCH_WORDS: u64 = 12 << 20;
/// A large layer is taken in about this many batches, if the memory allows.
const BATCHES: u64 = 16;
/// The rest of the free memory is for batches that turn out larger than planned, and for tables.
const BATCHES_THAT_FIT: u64 = 3;
const TRANSIT_SHARE: u64 = 6;
const MOST_GROUPS: u64 = 1024;
/// A stage is as long as leaves this many bystanders, and more where the layer outgrows the memory.
const LEAST_BYSTANDERS: u32 = 6;
/// The steps of a stage are all held at once.
const LONGEST_STAGE: usize = 1 << 12;
/// How much a batch is taken to grow in a stage, until one has shown it.
const ASSUMED_GROWTH: f64 = 3.0;
/// The shares of the memory and of the disk that a range's layer may take and stay whole. It has room to grow by
/// a third, and to be saved beside the last one.
const WHOLE_SHARES: [f64; 2] = [0.6, 0.4];
/// A whole layer is saved once it has been swept for this many times as long as it took to load, or before a timeout.
const SWEEPING_PER_LOADING: u32 = 20;

pub(super) struct Stages<'a> {
    course: &'a Course<'a>,
    share: &'a Share,
    shelf: Shelf<'a>,
    ledger: Ledger,
    /// The current half's steps, from its pile's.
    steps: Steps<'a>,
    /// The time forecast for each step of both halves and for the join, if there is a forecast.
    seconds: Vec<f64>,
    growth: f64,
    /// Set by a batch that did not fit: the lot before which the next one ends, or the step that it stops at.
    lot_limit: Option<u64>,
    step_limit: usize,
    /// What the batch under way has done, to be undone if it does not fit.
    attempt: Attempt,
}

#[derive(Default)]
struct Attempt {
    lots: Mutex<Option<Range<u64>>>,
    /// The step that it is taking, if that is past the end of its stage.
    extra_step: Option<usize>,
    /// Once it writes, it cannot be undone.
    is_writing: bool,
}

/// What is thrown away with a batch that did not fit.
struct Tools<'a> {
    store: &'a Store<'a>,
    rank_maps: RankMaps,
    workers: Vec<Worker>,
    joiners: Vec<Joiner>,
}

impl<'a> Stages<'a> {
    pub(super) fn new(
        course: &'a Course<'a>,
        share: &'a Share,
        shelf: Shelf<'a>,
        ledger: Ledger,
        seconds: Vec<f64>,
    ) -> Self {
        let steps = Steps::new(course, 0, share);
        let (growth, attempt) = (ASSUMED_GROWTH, Attempt::default());
        Self {
            course,
            share,
            shelf,
            ledger,
            steps,
            seconds,
            growth,
            lot_limit: None,
            step_limit: usize::MAX,
            attempt,
        }
    }

    /// Reports each board's count as soon as it is known.
    pub(super) fn run(
        mut self,
        store: &Store,
        report: &mut dyn FnMut(BigUint) -> ControlFlow<()>,
    ) -> Result<ControlFlow<()>, GaveUp> {
        loop {
            let ending = store.borrowed(|store| self.run_batches(store, report));
            if matches!(ending, Err(GaveUp::Memory { .. })) && self.ask_for_less() {
                continue;
            }
            if let Some(work_dir) = self.shelf.work_dir().filter(|_| !self.attempt.is_writing) {
                if self.ledger.reported == self.course.sizes.len() {
                    Ledger::discard_layers(work_dir);
                }
                work_dir.commit(&self.ledger)?;
            }
            return ending;
        }
    }

    /// After a batch that did not fit, whether a smaller one can be tried.
    fn ask_for_less(&mut self) -> bool {
        match (&self.attempt, locked(&self.attempt.lots).clone()) {
            (Attempt { is_writing: true, .. }, _) => return false,
            (&Attempt { extra_step: Some(step), .. }, _) => self.step_limit = step,
            (_, Some(lots)) if lots.end - lots.start > 1 => {
                self.lot_limit = Some(lots.start.midpoint(lots.end))
            }
            _ => return false,
        }
        true
    }

    fn run_batches(
        &mut self,
        store: &Store,
        report: &mut dyn FnMut(BigUint) -> ControlFlow<()>,
    ) -> Result<ControlFlow<()>, GaveUp> {
        self.attempt = Attempt::default();
        // With a work folder the batches fill the limit, so records on their way there need room of their own.
        let in_transit = self.shelf.work_dir().map_or(0, |_| store.budget.max_memory() / TRANSIT_SHARE);
        store.charge(self.shelf.memory() + in_transit as usize)?;
        let tools =
            &mut Tools { store, rank_maps: RankMaps::new(), workers: Vec::new(), joiners: Vec::new() };
        while self.ledger.reported < self.course.sizes.len() {
            self.attempt = Attempt::default();
            let flow = if self.ledger.phase == JOIN {
                self.join(tools, report)?
            } else {
                self.sweep(tools, report)?
            };
            (self.attempt.is_writing, self.lot_limit, self.step_limit) = (false, None, usize::MAX);
            if flow.is_break() {
                return Ok(flow);
            }
            if let Some(work_dir) = self.shelf.work_dir().filter(|work_dir| work_dir.is_due()) {
                work_dir.commit(&self.ledger)?;
            }
        }
        Ok(ControlFlow::Continue(()))
    }

    /// The most words that a batch should grow to, in a layer of so many.
    fn batch_words(&self, layer_words: f64, store: &Store) -> f64 {
        let most = self.most_words(store);
        // A range has no middle to pack, and its layers are all as large, so it packs only when it must.
        let least = if self.course.has_two_halves() { LEAST_BATCH_WORDS } else { most };
        (layer_words / BATCHES as f64).max(least as f64).min(most as f64).max(1.0)
    }

    fn most_words(&self, store: &Store) -> u64 {
        self.room(store) / BATCHES_THAT_FIT / WORD_BYTES
    }

    /// The most words with which a range's layer is not split at all. Its layers hardly grow, but to pack one in
    /// memory would need room for both copies.
    fn whole_words(&self, store: &Store) -> f64 {
        let Some(work_dir) = self.shelf.work_dir().filter(|_| self.course.is_range()) else { return 0.0 };
        let [memory, disk] = WHOLE_SHARES;
        (memory * self.room(store) as f64).min(disk * work_dir.limit() as f64) / WORD_BYTES as f64
    }

    fn room(&self, store: &Store) -> u64 {
        store.budget.max_memory().saturating_sub(self.shelf.memory() as u64)
    }

    /// The lots for the next batch, of a layer that grows to so many words: whole groups, or part of one.
    fn next_lots(&self, pile: &Pile, words: f64, store: &Store) -> Range<u64> {
        let (start, width) = (self.ledger.lot, pile.lots_per_group());
        let span = (self.batch_words(words, store) / words * LOTS as f64).clamp(1.0, LOTS as f64) as u64;
        let span = if start == 0 && pile.words as f64 <= self.whole_words(store) { LOTS } else { span };
        let end = (start + span).min(self.lot_limit.unwrap_or(LOTS));
        start..if end / width > start / width { end / width * width } else { end }
    }

    fn load(&self, pile: &Pile, lots: &Range<u64>, shards: usize, store: &Store) -> Result<Layer, GaveUp> {
        let step = (self.ledger.phase != JOIN).then(|| self.steps.get(pile.taken));
        let hash =
            |pattern: Pattern| step.map_or_else(|| pile.hash(pattern), |step| step.shard_hash(pattern));
        pile.load(lots.clone(), (shards, hash), &self.attempt.lots, &self.shelf, store)
    }

    /// Takes one batch through its stage. A small layer goes on for as long as it stays small.
    fn sweep(
        &mut self,
        tools: &mut Tools,
        report: &mut dyn FnMut(BigUint) -> ControlFlow<()>,
    ) -> Result<ControlFlow<()>, GaveUp> {
        let (store, half) = (tools.store, self.ledger.phase);
        let (pile, last) = (self.ledger.piles[half], self.course.halves[half].len());
        if self.steps.half != half {
            self.steps = Steps::new(self.course, half, self.share);
        }
        self.steps.forget_before(pile.taken);
        self.steps.reach(pile.taken);
        let started = Instant::now();
        let (lots, mut layer, until) = if pile.number == 0 {
            (0..LOTS, first_layer(self.steps.get(0), &self.steps.first_states, store)?, last.min(1))
        } else {
            let lots = self.next_lots(&pile, pile.words as f64 * self.growth, store);
            let layer = self.load(&pile, &lots, shards(&pile, &lots, store), store)?;
            (lots, layer, self.ledger.next.map_or(pile.until, |next| next.taken))
        };
        let (is_whole, loaded) = (lots == (0..LOTS), layer.words());
        let goes_on = self.leave_to_go_on(&pile, started, store);
        let (mut found, mut turn, mut largest) = (BTreeMap::new(), pile.taken, loaded);
        while turn < until || (is_whole && goes_on(turn, &layer)) {
            self.attempt.extra_step = (turn >= until).then_some(turn);
            let steps = self.steps.reach(turn + 1);
            layer = Worker::step(
                layer,
                [steps.get(turn), steps.get(turn + 1)],
                &tools.rank_maps,
                &mut tools.workers,
                store,
            )?;
            (turn, largest) = (turn + 1, largest.max(layer.words()));
            for (board, tours) in tools.workers.iter_mut().flat_map(|worker| worker.finished.drain(..)) {
                *found.entry(board).or_default() += tours;
            }
            if is_whole && self.settle(turn, &mut found, store, report)?.is_break() {
                return Ok(ControlFlow::Break(()));
            }
        }
        self.growth =
            if is_whole { ASSUMED_GROWTH } else { (largest as f64 / loaded.max(1) as f64).max(1.0) };

        self.attempt.is_writing = true;
        found.into_iter().for_each(|(board, tours)| self.ledger.add(board, tours));
        let words = layer.words() as f64
            * if loaded > 0 && !is_whole { pile.words as f64 / loaded as f64 } else { 1.0 };
        self.put_away(layer, lots, (turn, words.max(pile.words as f64)), store, report)
    }

    /// Whether a whole layer, whose loading began at `started`, may take a step past the end of its stage:
    /// it is still small, and not yet due to be saved.
    fn leave_to_go_on(
        &self,
        pile: &Pile,
        started: Instant,
        store: &Store,
    ) -> impl Fn(usize, &Layer) -> bool + use<'a> {
        let loading = Instant::now().saturating_duration_since(started);
        let worth_saving = store.budget.well_in_time(loading * SWEEPING_PER_LOADING);
        // A layer that goes on must have room to double.
        let small = self.batch_words(0.0, store).min(self.most_words(store) as f64 / 2.0);
        let small = small.max(self.whole_words(store));
        let last = self.course.halves[self.ledger.phase].len();
        let (end, work_dir) =
            (last.min(self.step_limit).min(pile.taken + LONGEST_STAGE), self.shelf.work_dir());
        let is_due = move || work_dir.is_some_and(|folder| folder.is_due() && Instant::now() >= worth_saving);
        move |turn, layer| turn < end && layer.words() as f64 <= small && !is_due()
    }

    /// Packs a batch that has taken `turn` steps into the next pile, of about so many `words` in all.
    fn put_away(
        &mut self,
        layer: Layer,
        lots: Range<u64>,
        (turn, words): (usize, f64),
        store: &Store,
        report: &mut dyn FnMut(BigUint) -> ControlFlow<()>,
    ) -> Result<ControlFlow<()>, GaveUp> {
        let half = self.ledger.phase;
        let (pile, last) = (self.ledger.piles[half], self.course.halves[half].len());
        let mut next = self.ledger.next.unwrap_or_else(|| self.plan(turn, words, store));
        let cut = self.cut_bits(turn);
        let filed = |pattern: Pattern| {
            if half == BACKWARD && turn == last { pattern.complement(cut) } else { pattern }
        };
        pile.discard(lots.clone(), &self.shelf, store);
        next.add(layer, filed, &self.shelf, store)?;
        (self.ledger.lot, self.ledger.next) = (lots.end, Some(next));
        if lots.end < LOTS {
            self.show_progress(pile.taken..turn, store);
            return Ok(ControlFlow::Continue(()));
        }
        (self.ledger.piles[half], self.ledger.lot, self.ledger.next) = (next, 0, None);
        store.budget.meter().states.fetch_max(next.states, Relaxed);
        let flow = self.settle(turn, &mut BTreeMap::new(), store, report)?;
        if turn == last && self.course.has_two_halves() {
            self.ledger.phase = if self.course.has_twin_halves { JOIN } else { half + 1 };
        }
        Ok(flow)
    }

    fn cut_bits(&self, turn: usize) -> u64 {
        let cells = &self.steps.get(turn).cells;
        let hub = if self.course.ends.use_the_hub() { HUB } else { 0 };
        cells.iter().fold(hub, |bits, &cell| bits | bit(cells, cell))
    }

    /// The pile for a layer of about so many words, after `taken` steps, with its stage as long as can be.
    fn plan(&mut self, taken: usize, words: f64, store: &Store) -> Pile {
        let (batch, last) = (self.batch_words(words, store), self.course.halves[self.steps.half].len());
        // Each bystander about halves the largest lot.
        let surplus = (words * ASSUMED_GROWTH * WORD_BYTES as f64 / self.room(store).max(1) as f64) as u64;
        let wanted = LEAST_BYSTANDERS + surplus.checked_ilog2().unwrap_or(0);
        let (mut bystanders, mut until) =
            (if taken == last { u64::MAX } else { self.cut_bits(taken) & !HUB }, taken);
        while until < last {
            let steps = self.steps.reach(until);
            let star =
                steps.get(until).star().fold(0, |bits, cell| bits | bit(&steps.get(taken).cells, cell));
            if until > taken && ((bystanders & !star).count_ones() < wanted || until - taken >= LONGEST_STAGE)
            {
                break;
            }
            (bystanders, until) = (bystanders & !star, until + 1);
        }
        let groups = ((2.0 * ASSUMED_GROWTH * words / batch) as u64).min(MOST_GROUPS).next_power_of_two();
        let number = self.ledger.piles.iter().map(|pile| pile.number).max().unwrap_or(0) + 1;
        let twin_cut = (taken == last && self.course.has_twin_halves).then(|| self.cut_bits(taken));
        Pile { number, taken, until, bystanders, twin_cut, groups, states: 0, words: 0 }
    }

    /// Every lot has taken the steps before `stage`, and those before the ledger's have taken it too.
    fn show_progress(&self, stage: Range<usize>, store: &Store) {
        let (meter, halves) = (store.budget.meter(), self.course.halves.each_ref().map(Vec::len));
        let before: usize = halves[..self.ledger.phase].iter().sum();
        let steps = (before + stage.start) as u64;
        meter
            .done
            .store(steps * self.course.graph.len() as u64 / (halves[0] + halves[1]).max(1) as u64, Relaxed);
        let time = |steps: usize| self.seconds.iter().take(steps).sum::<f64>();
        let [start, end, all] = [before + stage.start, before + stage.end, usize::MAX].map(time);
        let done = start + (end - start) * self.ledger.lot as f64 / LOTS as f64;
        meter.millionths.store((1e6 * done / all) as u64, Relaxed);
    }

    /// Reports the boards that are finished once every state has taken so many steps.
    fn settle(
        &mut self,
        taken: usize,
        found: &mut BTreeMap<usize, BigUint>,
        store: &Store,
        report: &mut dyn FnMut(BigUint) -> ControlFlow<()>,
    ) -> Result<ControlFlow<()>, GaveUp> {
        let Course { halves, sizes, .. } = self.course;
        self.show_progress(taken..taken, store);
        let is_finished =
            |size: &&usize| !self.course.has_two_halves() && (**size <= taken || taken == halves[0].len());
        while sizes.get(self.ledger.reported).filter(is_finished).is_some() {
            let more = found.remove(&self.ledger.reported).unwrap_or_default();
            if report(self.ledger.finish_board(more, self.shelf.work_dir())?).is_break() {
                return Ok(ControlFlow::Break(()));
            }
        }
        Ok(ControlFlow::Continue(()))
    }

    /// Joins one batch of the two middle layers.
    fn join(
        &mut self,
        tools: &mut Tools,
        report: &mut dyn FnMut(BigUint) -> ControlFlow<()>,
    ) -> Result<ControlFlow<()>, GaveUp> {
        let (Tools { store, rank_maps, joiners, .. }, [left, right]) = (tools, self.ledger.piles);
        let lots = self.next_lots(&left, (left.words + right.words) as f64, store);
        let shards = shards(&left, &lots, store);
        let lefts = self.load(&left, &lots, shards, store)?;
        if let Some(cut) = left.twin_cut {
            lefts.advance(store, joiners, |joiner, shard, _| {
                joiner.join_twins(shard, cut, rank_maps, store)
            })?;
        } else {
            let rights = self.load(&right, &lots, shards, store)?;
            lefts.consume_with(rights, store, joiners, |joiner, pair| joiner.join(pair, rank_maps, store))?;
        }
        self.ledger.add(0, joiners.iter_mut().map(Joiner::take_total).sum());
        self.ledger.lot = lots.end;
        self.ledger.piles.iter().for_each(|pile| pile.discard(lots.clone(), &self.shelf, store));
        self.show_progress(0..1, store);
        if lots.end < LOTS {
            return Ok(ControlFlow::Continue(()));
        }
        Ok(report(self.ledger.finish_board(BigUint::ZERO, self.shelf.work_dir())?))
    }
}

fn shards(pile: &Pile, lots: &Range<u64>, store: &Store) -> usize {
    let share = (lots.end - lots.start) as f64 / LOTS as f64;
    Layer::shards_for((pile.words as f64 * share) as usize, (pile.states as f64 * share) as u64, store)
}
