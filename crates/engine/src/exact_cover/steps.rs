//! A cover as a sequence of steps on keys, one step for each item.
//!
//! An item is open from the first option that reaches it until its own step, and holds one bit of the
//! key for that time. The quotas' counters lie above those bits. Taking an option adds a constant.

use std::borrow::Cow;
use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::ops::Range;
use std::sync::OnceLock;

use gridcover_base::collections::Lists;

use super::Cover;
use super::key::Key;

const NEVER: u32 = u32::MAX;

pub(super) struct Steps<'a> {
    pub cover: Cow<'a, Cover>,
    starting: Lists<u32>,
    holding: OnceLock<Lists<u32>>,
    slots: Vec<u32>,
    /// The step at which each item opens.
    opened: Vec<u32>,
    /// How many items are open after each step.
    pub open: Vec<u32>,
    /// Where each quota's counter starts.
    fields: Vec<usize>,
    /// The width of a key, with one bit to spare so that no sum overflows.
    pub bits: usize,
}

pub(super) struct Move<const WORDS: usize> {
    pub option: u32,
    /// The bits that must be clear.
    pub needs: Key<WORDS>,
    pub adds: Key<WORDS>,
}

pub(super) struct Step<const WORDS: usize> {
    /// The bit of the step's own item, if it has one.
    pub current: Key<WORDS>,
    pub moves: Vec<Move<WORDS>>,
    /// The bits that are set once a quota is exceeded.
    pub overflow: Key<WORDS>,
}

/// An open item, and the open bits that each of the options still to come would need to cover it.
pub(super) struct Lookahead<const WORDS: usize> {
    item: Key<WORDS>,
    options: Vec<Key<WORDS>>,
}

impl<const WORDS: usize> Lookahead<WORDS> {
    pub fn dooms(&self, key: Key<WORDS>) -> bool {
        !key.meets(self.item) && self.options.iter().all(|&needs| key.meets(needs))
    }
}

impl<'a> Steps<'a> {
    pub fn new(cover: &'a Cover) -> Self {
        Self::of(Cow::Borrowed(cover))
    }

    pub fn of(cover: Cow<'a, Cover>) -> Self {
        debug_assert_eq!(cover.required, cover.items);
        let starting = cover.by_first_item();
        let mut slots = vec![NEVER; cover.items];
        let mut opened = vec![NEVER; cover.items];
        let mut open = Vec::with_capacity(cover.items);
        // An item takes the lowest slot that is free, so that keys stay narrow.
        let mut free_slots = BinaryHeap::new();
        let mut width = 0;
        for (item, options) in starting.iter().enumerate() {
            for &later in options.iter().flat_map(|&option| &cover.options[option as usize][1..]) {
                if slots[later as usize] == NEVER {
                    let Reverse(slot) = free_slots.pop().unwrap_or(Reverse(width));
                    slots[later as usize] = slot;
                    opened[later as usize] = item as u32;
                    width = width.max(slot + 1);
                }
            }
            if slots[item] != NEVER {
                free_slots.push(Reverse(slots[item]));
            }
            open.push(width - free_slots.len() as u32);
        }
        let (fields, bits) = super::Quota::places(&cover.quotas, width as usize);
        Self { cover, starting, holding: OnceLock::new(), slots, opened, open, fields, bits: bits + 1 }
    }

    fn counters<const WORDS: usize>(&self, value: impl Fn(super::Quota) -> u64) -> Key<WORDS> {
        self.cover
            .quotas
            .iter()
            .zip(&self.fields)
            .fold(Key::ZERO, |key, (&quota, &field)| key | Key::at(field, value(quota)))
    }

    pub fn start<const WORDS: usize>(&self) -> Key<WORDS> {
        self.counters(super::Quota::start)
    }

    /// Whether no later item is covered, and every quota is met.
    pub fn is_closed<const WORDS: usize>(&self, key: Key<WORDS>) -> bool {
        let counters = self.counters(|quota| (1 << quota.bits()) - 1);
        !key.meets(Key::ZERO - Key::at(0, 1) - counters)
            && self.cover.quotas.iter().zip(&self.fields).all(|(quota, &field)| quota.is_met(key.field(field)))
    }

    pub fn copies<const WORDS: usize>(&self, key: Key<WORDS>, quota: usize) -> usize {
        self.cover.quotas[quota].copies(key.field(self.fields[quota]))
    }

    fn bits_of<const WORDS: usize>(&self, items: impl IntoIterator<Item = u32>) -> Key<WORDS> {
        let slots = items.into_iter().map(|item| self.slots[item as usize]).filter(|&slot| slot != NEVER);
        slots.fold(Key::ZERO, |key, slot| key | Key::at(slot as usize, 1))
    }

    /// Turns a key at the end of `lap` into the one that says the same at its start.
    pub fn renaming<const WORDS: usize>(&self, lap: &Range<usize>) -> impl Fn(Key<WORDS>) -> Key<WORDS> + use<WORDS> {
        let mut moves: Vec<[Key<WORDS>; 2]> = Vec::new();
        for item in (lap.end..self.cover.items).filter(|&item| (self.opened[item] as usize) < lap.end) {
            let earlier = item - lap.len();
            debug_assert!((self.opened[earlier] as usize) < lap.start);
            moves.push([item, earlier].map(|item| self.bits_of([item as u32])));
        }
        move |key| {
            let mut renamed = key;
            for &[from, to] in moves.iter().filter(|[from, _]| key.meets(*from)) {
                renamed = renamed - from + to;
            }
            renamed
        }
    }

    pub fn step<const WORDS: usize>(&self, item: usize) -> Step<WORDS> {
        let current = self.bits_of([item as u32]);
        let as_move = |&option: &u32| {
            let later = self.bits_of(self.cover.options[option as usize][1..].iter().copied());
            let claims = self.cover.claims(option).iter();
            let adds =
                claims.fold(later, |key, claim| key + Key::at(self.fields[claim.quota as usize], claim.copies.into()));
            Move { option, needs: later | current, adds }
        };
        let overflow = self.counters(|quota| 1 << (quota.bits() - 1));
        Step { current, moves: self.starting[item].iter().map(as_move).collect(), overflow }
    }

    /// Tests for the open items that the step of `item` may have shut in, among those before `end`.
    pub fn lookahead<const WORDS: usize>(&self, item: usize, end: usize) -> Vec<Lookahead<WORDS>> {
        let options = &self.cover.options;
        let holding = self.holding.get_or_init(|| options.transposed(self.cover.items));
        let is_open = |&other: &u32| other as usize > item && self.opened[other as usize] as usize <= item;
        let beside = |items: Vec<u32>| {
            let sharing = items.iter().flat_map(|&other| &holding[other as usize]);
            let mut near: Vec<u32> =
                sharing.flat_map(|&option| &options[option as usize]).copied().filter(is_open).collect();
            near.sort_unstable();
            near.dedup();
            near
        };
        let test = |other: u32| {
            let to_come = holding[other as usize]
                .iter()
                .map(|&option| &options[option as usize])
                .filter(|items| items[0] as usize > item);
            let mut all: Vec<Key<WORDS>> =
                to_come.map(|items| self.bits_of(items.iter().copied().filter(is_open))).collect();
            all.sort_unstable_by_key(|needs| needs.count_ones());
            let mut least: Vec<Key<WORDS>> = Vec::new();
            for needs in all {
                if least.iter().all(|&smaller| smaller | needs != needs) {
                    least.push(needs);
                }
            }
            let item = self.bits_of([other]);
            (least != [item]).then_some(Lookahead { item, options: least })
        };
        beside(beside(vec![item as u32])).into_iter().filter(|&other| (other as usize) < end).filter_map(test).collect()
    }
}
