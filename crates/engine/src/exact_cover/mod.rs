//! Exact cover: choose options so that each item is in exactly one, within quotas on kinds of option.

pub mod backtrack;
pub mod bitboard;
pub mod ceiling;
pub mod conflicts;
pub mod few;
pub mod fewest;
mod key;
mod layer;
pub mod prune;
pub mod sample;
pub mod sat;
pub mod search;
mod steps;
pub mod sweep;
#[cfg(test)]
mod tests;
pub mod trace;
pub mod transfer;
pub mod weights;

use gridcover_base::collections::Lists;

/// The most bits that a sweep's state may have.
pub const WIDEST_KEY: usize = 384;

/// How many copies of one kind a solution holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Quota {
    pub min: usize,
    pub max: usize,
}

impl Quota {
    /// The bits of a counter for this quota. Counting starts at [`Quota::start`], so one copy too many sets the top bit.
    pub fn bits(self) -> usize {
        (usize::BITS - self.max.leading_zeros()) as usize + 1
    }

    /// Where each counter starts if they are laid end to end from bit `first`, and where the last ends.
    pub fn places(quotas: &[Self], first: usize) -> (Vec<usize>, usize) {
        let mut places = Vec::new();
        let mut end = first;
        for quota in quotas {
            places.push(end);
            end += quota.bits();
        }
        (places, end)
    }

    pub fn start(self) -> u64 {
        (1 << (self.bits() - 1)) - 1 - self.max as u64
    }

    /// What the counter in the low bits of `field` has counted.
    pub fn copies(self, field: u64) -> usize {
        ((field & ((1 << self.bits()) - 1)) - self.start()) as usize
    }

    /// Whether that has reached the minimum.
    pub fn is_met(self, field: u64) -> bool {
        self.copies(field) >= self.min
    }
}

/// An option's claim on a quota.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Claim {
    pub quota: u32,
    pub copies: u32,
}

#[derive(Clone)]
pub struct Cover {
    items: usize,
    /// Items from this one on may stay uncovered. Only [`backtrack`], [`fewest`] and [`sat`] allow any.
    required: usize,
    quotas: Vec<Quota>,
    options: Lists<u32>,
    claims: Lists<Claim>,
    labels: Vec<u32>,
    /// Each item's colour, if they have two that most options take about equally of.
    is_dark: Vec<bool>,
}

/// What a search with a limited budget found out.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Verdict {
    Found(Vec<u32>),
    Impossible,
    Unknown,
}

impl Cover {
    /// Engines work through the items in order, so neighbours should have near numbers.
    pub fn new(items: usize, required: usize, quotas: Vec<Quota>) -> Self {
        Self {
            items,
            required,
            quotas,
            options: Lists::default(),
            claims: Lists::default(),
            labels: Vec::new(),
            is_dark: Vec::new(),
        }
    }

    /// Gives each item one of two colours, for a search to keep in balance.
    pub fn colour(&mut self, is_dark: Vec<bool>) {
        self.is_dark = is_dark;
    }

    /// Adds an option, unless it is of no use. `items` is sorted in place, and `label` is the caller's own.
    pub fn add(&mut self, items: &mut [u32], claims: &[Claim], label: u32) {
        items.sort_unstable();
        let fits = claims.iter().all(|claim| claim.copies as usize <= self.quotas[claim.quota as usize].max);
        if fits && (items[0] as usize) < self.required {
            self.options.push(items.iter().copied());
            self.claims.push(claims.iter().copied());
            self.labels.push(label);
        }
    }

    /// What is left to cover once `taken` is, which must use up each quota that it claims.
    pub fn after(&self, taken: u32) -> Self {
        let covered = &self.options[taken as usize];
        let spent: Vec<u32> = self.claims(taken).iter().map(|claim| claim.quota).collect();
        let renumbered =
            |number: u32, gone: &[u32]| number - gone.iter().filter(|&&other| other < number).count() as u32;
        let quotas = (0..).zip(&self.quotas).filter(|(number, _)| !spent.contains(number));
        let items = self.items - covered.len();
        let mut rest = Self::new(items, items, quotas.map(|(_, &quota)| quota).collect());
        for (items, option) in self.options.iter().zip(0..) {
            let overlaps = items.iter().any(|item| covered.contains(item));
            if overlaps || self.claims(option).iter().any(|claim| spent.contains(&claim.quota)) {
                continue;
            }
            let mut items: Vec<u32> = items.iter().map(|&item| renumbered(item, covered)).collect();
            let claims =
                self.claims(option).iter().map(|&claim| Claim { quota: renumbered(claim.quota, &spent), ..claim });
            rest.add(&mut items, &claims.collect::<Vec<_>>(), self.label(option));
        }
        rest
    }

    /// The same, with no option that has this label and these items.
    pub fn without(&self, label: u32, items: &[u32]) -> Self {
        self.keeping(|option| self.label(option) != label || self.options[option as usize] != *items)
    }

    fn keeping(&self, is_kept: impl Fn(u32) -> bool) -> Self {
        let mut rest =
            Self { is_dark: self.is_dark.clone(), ..Self::new(self.items, self.required, self.quotas.clone()) };
        for option in self.all().filter(|&option| is_kept(option)) {
            rest.add(&mut self.options[option as usize].to_vec(), self.claims(option), self.label(option));
        }
        rest
    }

    pub fn has_a_quota_that_nothing_meets(&self) -> bool {
        let is_claimed = |quota: u32| self.claims.entries().iter().any(|claim| claim.quota == quota);
        self.quotas.iter().zip(0..).any(|(quota, number)| quota.min > 0 && !is_claimed(number))
    }

    /// Whether `options` claim of each quota what it asks for.
    pub fn meets_quotas(&self, options: &[u32]) -> bool {
        let mut copies = vec![0; self.quotas.len()];
        for claim in options.iter().flat_map(|&option| self.claims(option)) {
            copies[claim.quota as usize] += claim.copies as usize;
        }
        self.quotas.iter().zip(copies).all(|(quota, copies)| (quota.min..=quota.max).contains(&copies))
    }

    /// The numbers of the options.
    pub fn all(&self) -> std::ops::Range<u32> {
        0..self.labels.len() as u32
    }

    pub fn items(&self) -> usize {
        self.items
    }

    pub fn quotas(&self) -> &[Quota] {
        &self.quotas
    }

    pub fn options(&self) -> &Lists<u32> {
        &self.options
    }

    #[inline]
    pub fn claims(&self, option: u32) -> &[Claim] {
        &self.claims[option as usize]
    }

    #[inline]
    pub fn label(&self, option: u32) -> u32 {
        self.labels[option as usize]
    }

    /// For each item, the options whose first item it is.
    fn by_first_item(&self) -> Lists<u32> {
        Lists::grouped(self.items, self.options.iter().zip(0..).map(|(items, option)| (items[0] as usize, option)))
    }

    /// The most item numbers that an option spans.
    fn span(&self) -> usize {
        self.options.iter().map(|items| (items[items.len() - 1] - items[0]) as usize + 1).max().unwrap_or(1)
    }

    /// Its own memory, and that of the tables which every engine makes for its items and options.
    pub fn working_bytes(&self) -> usize {
        self.bytes() + 4 * self.labels.len() + 16 * self.items
    }

    fn bytes(&self) -> usize {
        self.options.bytes() + self.claims.bytes() + 4 * self.labels.len()
    }
}
