//! Gives every cell the links that it needs, then merges the loops that result into one path.
//!
//! The first part is a matching problem, so a failure there proves that there is no tour. The second
//! serves a puzzle with a single gap, where the numbers take care of themselves.

use std::sync::atomic::Ordering::Relaxed;

use oorandom::Rand32;

use super::chain::Chain;
use super::found::Found;
use super::graph::{Id, NONE};
use super::links::Links;
use crate::{Budget, GaveUp};

/// How many vertices the repair after a kick may look at.
const KICK_REACH: usize = 2000;

/// The links chosen so far.
#[derive(Clone)]
pub struct Mates(Vec<[Id; 2]>);

impl Mates {
    pub fn new(links: &Links) -> Self {
        Self(vec![[NONE; 2]; links.len()])
    }

    #[inline]
    fn of(&self, vertex: Id) -> impl Iterator<Item = Id> + use<> {
        self.0[vertex as usize].into_iter().filter(|&mate| mate != NONE)
    }

    #[inline]
    fn has(&self, a: Id, b: Id) -> bool {
        self.0[a as usize].contains(&b)
    }

    #[inline]
    fn replace(&mut self, vertex: Id, old: Id, new: Id) {
        let mates = &mut self.0[vertex as usize];
        mates[usize::from(mates[0] != old)] = new;
    }

    pub fn link(&mut self, a: Id, b: Id) {
        self.replace(a, NONE, b);
        self.replace(b, NONE, a);
    }

    fn unlink(&mut self, a: Id, b: Id) {
        self.replace(a, b, NONE);
        self.replace(b, a, NONE);
    }

    /// The vertices of the loop through `start`, or of the path that ends there.
    pub fn walk(&self, start: Id) -> impl Iterator<Item = Id> + '_ {
        let mut previous = NONE;
        std::iter::successors(Some(start), move |&vertex| {
            let next = self.of(vertex).find(|&mate| mate != previous);
            previous = vertex;
            next.filter(|&next| next != start)
        })
    }

    /// The solution of a chain with one gap, which the path from `start` fills.
    pub fn fill(&self, chain: &Chain, start: Id) -> Vec<Id> {
        let mut path = chain.path().to_vec();
        for (slot, id) in path.iter_mut().filter(|id| **id == NONE).zip(self.walk(start).skip(1)) {
            *slot = id;
        }
        path
    }
}

pub enum Completion {
    Complete,
    /// Proved: no choice of links serves every vertex. This one is among those that compete.
    Impossible(Id),
    Stalled,
}

enum Augmented {
    Yes,
    Exhausted,
    /// The search hit its limit, or the route that it found uses a link twice.
    Failed,
}

pub struct Cover<'a> {
    links: &'a Links,
    mates: Mates,
    random: Rand32,
    /// For each vertex, what the search came from to offer it a link, and to take one from it.
    offered_by: Vec<Id>,
    freed_by: Vec<Id>,
    offered: Vec<Id>,
    queue: Vec<Id>,
    work: u64,
}

impl<'a> Cover<'a> {
    pub fn new(links: &'a Links, seed: u64) -> Self {
        let unseen = vec![NONE; links.len()];
        let (mates, random) = (Mates::new(links), Rand32::new(seed));
        let (offered, queue) = (Vec::new(), Vec::new());
        Self { links, mates, random, offered_by: unseen.clone(), freed_by: unseen, offered, queue, work: 0 }
    }

    #[inline]
    fn lack(&self, vertex: Id) -> usize {
        self.links.need(vertex) - self.mates.of(vertex).count()
    }

    /// The neighbours of `vertex`, from a random one.
    #[inline]
    fn shuffled(&mut self, vertex: Id) -> impl Iterator<Item = Id> + use<'a> {
        let all = self.links.neighbours(vertex);
        let (early, late) =
            all.split_at(((u64::from(self.random.rand_u32()) * all.len() as u64) >> 32) as usize);
        late.iter().chain(early).copied()
    }

    /// Gives every vertex its links.
    pub fn complete(&mut self, budget: &Budget) -> Result<Completion, GaveUp> {
        let links = self.links;
        let ends = links.vertices().rev().take(2);
        for vertex in ends.chain(links.vertices()) {
            if vertex.is_multiple_of(1 << 16) {
                budget.check()?;
            }
            for _ in 0..self.lack(vertex) {
                let mut near = self.shuffled(vertex);
                if let Some(other) =
                    near.find(|&other| self.lack(other) > 0 && !self.mates.has(vertex, other))
                {
                    self.mates.link(vertex, other);
                }
            }
        }
        let mut lacking: Vec<Id> = links.vertices().filter(|&vertex| self.lack(vertex) > 0).collect();
        // In row order the repairs would push a growing shortfall ahead of them.
        super::shuffle(&mut lacking, &mut self.random);
        let mut patience = 100 + lacking.len();
        while let Some(&vertex) = lacking.last() {
            if self.lack(vertex) == 0 {
                lacking.pop();
                continue;
            }
            budget.check()?;
            match self.augment(vertex, NONE, usize::MAX) {
                Augmented::Yes => {}
                Augmented::Exhausted => return Ok(Completion::Impossible(vertex)),
                Augmented::Failed if patience == 0 => return Ok(Completion::Stalled),
                Augmented::Failed => {
                    patience -= 1;
                    lacking.extend(self.steal_link(vertex));
                }
            }
        }
        Ok(Completion::Complete)
    }

    /// Links `vertex` to a neighbour, and returns the vertex that lost a link to make room.
    fn steal_link(&mut self, vertex: Id) -> Option<Id> {
        let other = self.shuffled(vertex).find(|&other| !self.mates.has(vertex, other))?;
        let loser = (self.lack(other) == 0).then(|| self.random_mate(other));
        if let Some(loser) = loser {
            self.mates.unlink(other, loser);
        }
        self.mates.link(vertex, other);
        loser
    }

    fn random_mate(&mut self, vertex: Id) -> Id {
        let [a, b] = self.mates.0[vertex as usize];
        if b == NONE || (a != NONE && self.random.rand_u32() & 1 == 0) { a } else { b }
    }

    /// Gains a link for `source` along a shortest route that adds and drops links in turn.
    /// The route does not start towards `shunned`.
    fn augment(&mut self, source: Id, shunned: Id, reach: usize) -> Augmented {
        let result = match self.find_route(source, shunned, reach) {
            Ok(target) => self.follow_route(source, target),
            Err(failure) => failure,
        };
        self.work += self.offered.len() as u64;
        for vertex in self.offered.drain(..) {
            self.offered_by[vertex as usize] = NONE;
        }
        for vertex in self.queue.drain(..) {
            self.freed_by[vertex as usize] = NONE;
        }
        result
    }

    fn find_route(&mut self, source: Id, shunned: Id, reach: usize) -> Result<Id, Augmented> {
        self.queue.push(source);
        self.freed_by[source as usize] = source;
        // The head and tail may neighbour every cell, so they wait until the search is as large.
        let mut postponed: Vec<Id> = Vec::new();
        let mut done = 0;
        loop {
            let is_due =
                |&mut end: &mut Id| done == self.queue.len() || 8 * done > self.links.span(end).len();
            let vertex = match (postponed.pop_if(is_due), self.queue.get(done)) {
                (Some(end), _) => end,
                (None, None) => return Err(Augmented::Exhausted),
                (None, Some(_)) if done > reach => return Err(Augmented::Failed),
                (None, Some(&vertex)) => {
                    done += 1;
                    if !self.links.is_cell(vertex) {
                        postponed.push(vertex);
                        continue;
                    }
                    vertex
                }
            };
            for other in self.shuffled(vertex) {
                let is_shunned = vertex == source && other == shunned;
                if self.offered_by[other as usize] != NONE || self.mates.has(vertex, other) || is_shunned {
                    continue;
                }
                self.offered_by[other as usize] = vertex;
                self.offered.push(other);
                if self.lack(other) > usize::from(other == source) {
                    return Ok(other);
                }
                for mate in self.mates.of(other) {
                    if self.freed_by[mate as usize] == NONE {
                        self.freed_by[mate as usize] = other;
                        self.queue.push(mate);
                    }
                }
            }
        }
    }

    fn follow_route(&mut self, source: Id, target: Id) -> Augmented {
        let mut route = vec![target, self.offered_by[target as usize]];
        while let Some(&freed) = route.last().filter(|&&vertex| vertex != source) {
            let taker = self.freed_by[freed as usize];
            route.extend([taker, self.offered_by[taker as usize]]);
        }
        // Round a loop of odd length, a route can come back along its own links.
        let mut used: Vec<(Id, Id)> = route.array_windows().map(|&[a, b]| (a.min(b), a.max(b))).collect();
        used.sort_unstable();
        if used.array_windows().any(|[a, b]| a == b) {
            return Augmented::Failed;
        }
        route[1..].chunks_exact(2).for_each(|pair| self.mates.unlink(pair[0], pair[1]));
        route.chunks_exact(2).for_each(|pair| self.mates.link(pair[0], pair[1]));
        Augmented::Yes
    }

    /// Offers `found` the solutions of a chain with one gap that turn up within `effort`.
    /// The cover must be complete.
    pub fn search(
        &mut self,
        chain: &Chain,
        found: &mut Found,
        effort: u64,
        budget: &Budget,
    ) -> Result<(), GaveUp> {
        let limit = self.work.saturating_add(effort);
        let mut pieces = self.merge(budget)?;
        let mut kicks = pieces.len();
        loop {
            if pieces.len() == 1 {
                found.add(&self.mates.fill(chain, self.links.ends[0].0));
            }
            if found.is_full() || self.work > limit {
                return Ok(());
            }
            let before = self.mates.clone();
            // The largest piece is the likeliest to be sound already.
            pieces.sort_by_key(|piece| piece.size);
            let small = (pieces.len() - 1).max(1);
            super::shuffle(&mut pieces[..small], &mut self.random);
            for piece in &pieces[..kicks.clamp(1, small)] {
                self.kick(piece.member);
            }
            let after = self.merge(budget)?;
            kicks = if after.len() < pieces.len() { (2 * kicks).min(after.len()) } else { kicks.div_ceil(2) };
            if after.len() <= pieces.len()
                || (kicks == 1 && self.random.rand_range(0..8 * pieces.len() as u32) == 0)
            {
                pieces = after;
            } else {
                self.mates = before;
            }
        }
    }

    /// Replaces a link at or near `vertex`, changing as few others as it can.
    fn kick(&mut self, mut vertex: Id) {
        for _ in 0..self.random.rand_range(0..16) {
            vertex = self.random_mate(vertex);
        }
        if self.random.rand_range(0..4) == 0 {
            vertex = self.shuffled(vertex).next().unwrap_or(vertex);
        }
        let mate = self.random_mate(vertex);
        self.mates.unlink(vertex, mate);
        if !matches!(self.augment(vertex, mate, KICK_REACH), Augmented::Yes) {
            self.mates.link(vertex, mate);
        }
    }

    /// Joins two pieces wherever a link of each can be traded for two links across.
    fn merge(&mut self, budget: &Budget) -> Result<Vec<Piece>, GaveUp> {
        let links = self.links;
        let mut piece_of = vec![NONE; links.len()];
        let mut pieces: Vec<Piece> = Vec::new();
        for start in [links.ends[0].0].into_iter().chain(links.vertices()) {
            if links.need(start) > 0 && piece_of[start as usize] == NONE {
                let index = pieces.len() as Id;
                let size = self.mates.walk(start).map(|vertex| piece_of[vertex as usize] = index).count();
                pieces.push(Piece { parent: index, size, member: start });
            }
        }
        let mut left = pieces.len();
        for vertex in links.vertices().filter(|&vertex| links.is_cell(vertex) && links.need(vertex) > 0) {
            if vertex.is_multiple_of(1 << 16) {
                budget.check()?;
            }
            if left == 1 {
                break;
            }
            for &other in links.neighbours(vertex).iter().filter(|&&other| other > vertex) {
                let here = root(&mut pieces, piece_of[vertex as usize]);
                let there = root(&mut pieces, piece_of[other as usize]);
                if here != there && self.trade(vertex, other) {
                    let (small, large) =
                        if pieces[here].size < pieces[there].size { (here, there) } else { (there, here) };
                    pieces[small].parent = large as Id;
                    pieces[large].size += pieces[small].size;
                    left -= 1;
                }
            }
        }
        budget.check()?;
        self.work += links.len() as u64;
        budget.meter().placements.fetch_add(links.len() as u64 - 2, Relaxed);
        let mut roots: Vec<Piece> = (0..)
            .zip(pieces)
            .filter(|(index, piece)| piece.parent == *index)
            .map(|(_, piece)| piece)
            .collect();
        for piece in &mut roots {
            let along = self.random.rand_range(0..piece.size as u32) as usize;
            piece.member = self.mates.walk(piece.member).take(along + 1).last().unwrap_or(piece.member);
        }
        Ok(roots)
    }

    fn trade(&mut self, a: Id, b: Id) -> bool {
        let mut pairs = self.mates.of(a).flat_map(|x| self.mates.of(b).map(move |y| (x, y)));
        let Some((x, y)) = pairs.find(|&(x, y)| self.links.joins(x, y)) else { return false };
        drop(pairs);
        self.mates.unlink(a, x);
        self.mates.unlink(b, y);
        self.mates.link(a, b);
        self.mates.link(x, y);
        true
    }
}

/// A loop, or the path, as a node of a union-find forest.
struct Piece {
    parent: Id,
    size: usize,
    member: Id,
}

#[inline]
fn root(pieces: &mut [Piece], index: Id) -> usize {
    let mut index = index as usize;
    while pieces[index].parent as usize != index {
        pieces[index].parent = pieces[pieces[index].parent as usize].parent;
        index = pieces[index].parent as usize;
    }
    index
}
