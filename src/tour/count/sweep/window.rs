//! A window on the steps of one half. Each batch of a stage takes the same steps, but a long board has too many to hold.

use std::collections::VecDeque;

use super::course::Course;
use super::frontier::Frontier;
use super::pattern::Pattern;
use super::share::Share;
use super::step::Step;

pub(super) struct Steps<'a> {
    pub(super) half: usize,
    frontier: Frontier<'a>,
    pub(super) first_states: Vec<(Pattern, u32)>,
    start: usize,
    held: VecDeque<Step>,
}

impl<'a> Steps<'a> {
    pub(super) fn new(course: &'a Course<'a>, half: usize, share: &'a Share) -> Self {
        let (frontier, first_states) = Frontier::new(course, half, share);
        Self { half, frontier, first_states, start: 0, held: VecDeque::new() }
    }

    pub(super) fn forget_before(&mut self, turn: usize) {
        for _ in self.start..turn {
            self.held.pop_front().or_else(|| self.frontier.next());
        }
        self.start = turn;
    }

    pub(super) fn reach(&mut self, turn: usize) -> &Self {
        let missing = (turn + 1 - self.start).saturating_sub(self.held.len());
        self.held.extend(self.frontier.by_ref().take(missing));
        self
    }

    pub(super) fn get(&self, turn: usize) -> &Step {
        &self.held[turn - self.start]
    }
}
