//! The three lists of one order, sorted into buckets by hash, and the look-ups that reject most
//! pairs. The assignments of the lightest, second and third class are called firsts, seconds and
//! thirds.
//!
//! The hash is linear, so the bucket of a pair's third is the XOR of the pair's buckets. One bucket
//! of thirds is put in a table that fits the first-level cache. It then serves every bucket of
//! firsts, each paired with the one bucket of seconds that matches.
//!
//! Invariant: a pair is rejected only if every third that could complete it is light enough to be
//! listed, and none in the list has the right hash.

use super::class::Assignment;
use super::levels::ScaledWeight;
use super::ranking::Ranking;
use crate::support::deadline::Stopped;
use crate::support::gf2::set_bits;
use crate::support::simd::Isa;

/// How many assignments of the second class are looked up together.
const LANES: usize = 16;
/// How many hits may wait to be confirmed.
const HITS: usize = 256;
/// The slots of the first table, which then takes 32 kB.
pub(super) const SLOTS: usize = 1 << 15;

/// The bits of a key below those that choose its bucket.
#[derive(Clone, Copy)]
pub(super) struct Key {
    /// The index into the table that every pair is looked up in.
    slot: u16,
    /// The index into the table that settles what passes the first.
    tag: u16,
}

impl Key {
    /// The bucket and the key of a hash. The number of `buckets` is a power of two.
    #[inline]
    pub fn new(hash: u64, buckets: usize) -> (usize, Self) {
        let key = Self { slot: (hash % SLOTS as u64) as u16, tag: (hash >> 16) as u16 };
        ((hash >> 32) as usize & (buckets - 1), key)
    }
}

pub(super) struct First {
    pub key: Key,
    pub level: u8,
    pub assignment: Assignment,
}

pub(super) struct Third {
    pub key: Key,
    pub level: u8,
}

/// A bucket of assignments of the second class, by rising level.
pub(super) struct Seconds {
    blocks: Vec<Block>,
    assignments: Vec<Assignment>,
}

/// Assignments that are looked up together. The last block of a bucket is padded with copies.
struct Block {
    slots: [u16; LANES],
    tags: [u16; LANES],
    lowest: u8,
    highest: u8,
}

impl Block {
    /// The most that the last two levels may add up to, for any of these pairs.
    #[inline(always)]
    fn room(&self, first: &First, total: ScaledWeight) -> ScaledWeight {
        total - ScaledWeight::from(first.level) - ScaledWeight::from(self.lowest)
    }
}

impl Seconds {
    pub fn with_capacity(entries: usize) -> Self {
        Self {
            blocks: Vec::with_capacity(entries.div_ceil(LANES)),
            assignments: Vec::with_capacity(entries),
        }
    }

    #[inline]
    pub fn push(&mut self, Key { slot, tag }: Key, level: u8, assignment: Assignment) {
        match (self.assignments.len() % LANES, self.blocks.last_mut()) {
            (lane @ 1.., Some(block)) => {
                (block.slots[lane], block.tags[lane], block.highest) = (slot, tag, level);
            }
            _ => self.blocks.push(Block {
                slots: [slot; LANES],
                tags: [tag; LANES],
                lowest: level,
                highest: level,
            }),
        }
        self.assignments.push(assignment);
    }
}

/// The pairs of one first and one block that passed the first table.
#[derive(Clone, Copy, Default)]
struct Hit {
    first: u32,
    block: u32,
    lanes: u32,
}

type Pass<'a, 'b> =
    &'a mut (dyn FnMut(Assignment, Assignment, ScaledWeight) -> Result<(), Stopped> + 'b);

/// Two hash tables of thirds, by slot and by tag. An entry is how many levels its lightest third
/// lies below `unlisted`, so 0 means that there is none.
pub(super) struct Tables<'a> {
    ranking: &'a Ranking,
    unlisted: ScaledWeight,
    depths: Box<[[u8; 1 << 16]; 2]>,
    hits: [Hit; HITS],
}

impl<'a> Tables<'a> {
    pub fn new(ranking: &'a Ranking, top: ScaledWeight) -> Self {
        let depths = vec![[0; 1 << 16]; 2].into_boxed_slice().try_into().expect("there are two");
        Self { ranking, unlisted: top + 1, depths, hits: [Hit::default(); HITS] }
    }

    /// Enters assignments of the third class, which come by rising level.
    pub fn fill(&mut self, thirds: &[Third]) {
        for third in thirds.iter().rev() {
            self.set(third.key, (self.unlisted - ScaledWeight::from(third.level)) as u8);
        }
    }

    pub fn clear(&mut self, thirds: &[Third]) {
        thirds.iter().for_each(|third| self.set(third.key, 0));
    }

    fn set(&mut self, Key { slot, tag }: Key, depth: u8) {
        self.depths[0][usize::from(slot)] = depth;
        self.depths[1][usize::from(tag)] = depth;
    }

    /// Calls `pass(first, second, level)` for the pairs whose third may be at that level or below.
    /// `firsts` are by rising level.
    #[inline(always)]
    pub fn sift(
        &mut self,
        isa: Isa,
        firsts: &[First],
        seconds: &Seconds,
        total: ScaledWeight,
        pass: Pass,
    ) -> Result<(), Stopped> {
        let lightest = firsts.first().map_or(ScaledWeight::MAX, |first| first.level.into());
        let mut count = 0;
        for (number, block) in seconds.blocks.iter().enumerate() {
            let last = self.ranking.last_first(block.lowest.into(), total);
            if last < lightest {
                break;
            }
            let last = last.min(ScaledWeight::from(block.highest) - self.ranking.gap);
            for (index, first) in firsts.iter().enumerate() {
                if ScaledWeight::from(first.level) > last {
                    break;
                }
                let depth = self.depth(block.room(first, total));
                let slots = block.slots.map(|slot| slot ^ first.key.slot);
                let depths = std::array::from_fn(|lane| self.depths[0][usize::from(slots[lane])]);
                let lanes = isa.at_least_u8(&depths, depth);
                // Hits are stored without a branch, as they are too frequent for the processor to
                // predict.
                self.hits[count % HITS] = Hit { first: index as u32, block: number as u32, lanes };
                count += usize::from(lanes != 0);
                if count == HITS {
                    self.confirm(std::mem::take(&mut count), firsts, seconds, total, pass)?;
                }
            }
        }
        self.confirm(count, firsts, seconds, total, pass)
    }

    /// The least table entry of a third whose level, with the fourth's, can fit in `room`.
    #[inline(always)]
    fn depth(&self, room: ScaledWeight) -> u8 {
        (self.unlisted - self.ranking.last_third(room)) as u8
    }

    /// Looks the first `count` hits up in the second table.
    #[inline(never)]
    fn confirm(
        &self,
        count: usize,
        firsts: &[First],
        seconds: &Seconds,
        total: ScaledWeight,
        pass: Pass,
    ) -> Result<(), Stopped> {
        for hit in &self.hits[..count] {
            let (first, block) = (&firsts[hit.first as usize], &seconds.blocks[hit.block as usize]);
            let room = block.room(first, total);
            for lane in set_bits(hit.lanes.into()) {
                let tag = first.key.tag ^ block.tags[lane % LANES];
                if self.depths[1][usize::from(tag)] >= self.depth(room)
                    && let Some(&second) =
                        seconds.assignments.get(hit.block as usize * LANES + lane)
                {
                    pass(first.assignment, second, room / 2)?;
                }
            }
        }
        Ok(())
    }
}
