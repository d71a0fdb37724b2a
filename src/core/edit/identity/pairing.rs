//! Pairs the members of an old list with those of a new one, by one sign after another, the surest first.
//!
//! A sign is something that a member is recognised by, such as its id, its key or its whole text.

use std::collections::VecDeque;
use std::hash::Hash;

use rustc_hash::FxHashMap;

/// Which member of the new list each of the old one became. Both are known by their index.
#[derive(Debug, Clone)]
pub(crate) struct Pairing {
    new_of_old: Vec<Option<u32>>,
    old_of_new: Vec<Option<u32>>,
}

impl Pairing {
    pub fn successor(&self, old: usize) -> Option<usize> {
        self.new_of_old[old].map(|new| new as usize)
    }

    pub fn predecessor(&self, new: usize) -> Option<usize> {
        self.old_of_new[new].map(|old| old as usize)
    }

    /// Whether the members that both lists have stand in the same order in both.
    pub fn keeps_the_order(&self) -> bool {
        self.new_of_old.iter().flatten().is_sorted()
    }

    /// Pairs the unpaired members that have the same index in lists of the same length. That is right only for the
    /// Workshop's own edits, which change a member where it stands, however much of it they change.
    pub fn join_those_left_in_place(&mut self) {
        if self.new_of_old.len() != self.old_of_new.len() {
            return;
        }
        for index in 0..self.new_of_old.len() {
            if self.are_free(index, index) {
                self.join(index, index);
            }
        }
    }

    fn are_free(&self, old: usize, new: usize) -> bool {
        self.new_of_old[old].is_none() && self.old_of_new[new].is_none()
    }

    fn join(&mut self, old: usize, new: usize) {
        self.new_of_old[old] = Some(new as u32);
        self.old_of_new[new] = Some(old as u32);
    }
}

/// Each step looks only at the members that the steps before it left alone.
pub(crate) struct Pairer<'a, T> {
    old: &'a [T],
    new: &'a [T],
    pairing: Pairing,
}

impl<'a, T> Pairer<'a, T> {
    pub fn new(old: &'a [T], new: &'a [T]) -> Self {
        let pairing = Pairing { new_of_old: vec![None; old.len()], old_of_new: vec![None; new.len()] };
        Self { old, new, pairing }
    }

    pub fn resuming(old: &'a [T], new: &'a [T], pairing: Pairing) -> Self {
        Self { old, new, pairing }
    }

    pub fn finish(self) -> Pairing {
        self.pairing
    }

    /// Pairs equal members that are equally far from the start, or from the end. It only spares the other steps
    /// their hashing: nearly all of a long list is like that.
    pub fn equals_in_step(&mut self, are_equal: impl Fn(&T, &T) -> bool) {
        let from_start = (0..self.old.len()).zip(0..self.new.len());
        let from_end = (0..self.old.len()).rev().zip((0..self.new.len()).rev());
        for (old, new) in from_start.chain(from_end) {
            if self.pairing.are_free(old, new) && are_equal(&self.old[old], &self.new[new]) {
                self.pairing.join(old, new);
            }
        }
    }

    /// Pairs the members with one sign, the first with the first. Use it where those cannot be told apart.
    pub fn in_order_by<K: Hash + Eq>(&mut self, sign: impl Fn(&'a T) -> Option<K>) {
        let mut olds = unpaired_by_sign(self.old, &self.pairing.new_of_old, &sign);
        for (new, member) in self.new.iter().enumerate() {
            if self.pairing.old_of_new[new].is_some() {
                continue;
            }
            if let Some(old) = sign(member).and_then(|sign| olds.get_mut(&sign)?.pop_front()) {
                self.pairing.join(old, new);
            }
        }
    }

    /// Pairs an old and a new member that have the same sign, if no other unpaired member has it.
    pub fn by<K: Hash + Eq>(&mut self, sign: impl Fn(&'a T) -> Option<K>) {
        self.by_if(sign, |_, _| true);
    }

    /// The same as [`Self::by`], but only where the two members also `are_alike`.
    pub fn by_if<K: Hash + Eq>(&mut self, sign: impl Fn(&'a T) -> Option<K>, are_alike: impl Fn(&T, &T) -> bool) {
        let olds = unpaired_by_sign(self.old, &self.pairing.new_of_old, &sign);
        if olds.is_empty() {
            return;
        }
        let news = unpaired_by_sign(self.new, &self.pairing.old_of_new, &sign);
        for (sign, olds) in &olds {
            let Some(news) = news.get(sign) else { continue };
            if olds.len() == 1 && news.len() == 1 && are_alike(&self.old[olds[0]], &self.new[news[0]]) {
                self.pairing.join(olds[0], news[0]);
            }
        }
    }

    /// Pairs the members that are nearest each other, the nearest first. Two that are equally near a third stay
    /// unpaired. `distance` gives `None` for members that are not alike at all. It compares each with each.
    pub fn by_distance<D: Ord>(&mut self, distance: impl Fn(&T, &T) -> Option<D>) {
        let mut candidates = Vec::new();
        for old in 0..self.old.len() {
            for new in 0..self.new.len() {
                if self.pairing.are_free(old, new)
                    && let Some(distance) = distance(&self.old[old], &self.new[new])
                {
                    candidates.push(Candidate { distance, old, new });
                }
            }
        }
        candidates.sort();
        for candidate in &candidates {
            let is_rival = |other: &Candidate<D>| {
                let shares_a_member = (other.old == candidate.old) != (other.new == candidate.new);
                shares_a_member && other.distance <= candidate.distance && self.pairing.are_free(other.old, other.new)
            };
            if self.pairing.are_free(candidate.old, candidate.new) && !candidates.iter().any(is_rival) {
                self.pairing.join(candidate.old, candidate.new);
            }
        }
    }
}

#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Candidate<D> {
    distance: D,
    old: usize,
    new: usize,
}

fn unpaired_by_sign<'a, T, K: Hash + Eq>(
    members: &'a [T],
    partners: &[Option<u32>],
    sign: impl Fn(&'a T) -> Option<K>,
) -> FxHashMap<K, VecDeque<usize>> {
    let mut groups = FxHashMap::<K, VecDeque<usize>>::default();
    for (index, member) in members.iter().enumerate() {
        if partners[index].is_none()
            && let Some(sign) = sign(member)
        {
            groups.entry(sign).or_default().push_back(index);
        }
    }
    groups
}
