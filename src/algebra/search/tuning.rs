//! Every tuned number of the search, with its unit and its reason.
//!
//! A `Nanos` is nanoseconds on one core of a recent x86 processor. The coefficients of the cost
//! models were fitted by timing each method alone; only their ratios matter to the planner.
//!
//! No number here can change an answer. Those of `hadamard` and `split` decide how work
//! is cut into units, so after a change to them an older checkpoint's units are done again.

use super::Nanos;

/// Steps of about a nanosecond between two looks at the clock, which costs about 25 of them.
pub const STEPS_PER_CLOCK_CHECK: usize = 1 << 16;

pub mod route {
    /// With no more solutions than this, the kernel's search is quick whatever the wiring.
    pub const FEW_SOLUTIONS: f64 = 1e8;
    /// Up to this many buttons, any wiring is quick to eliminate.
    pub const SMALL_WIRING: usize = 512;
    /// Past this many buttons, no narrow tree is looked for: on a grid, and in any other wiring.
    pub const MAX_SPARSE_GRID: usize = 1 << 16;
    pub const MAX_SPARSE_WIRING: usize = 1 << 20;
    /// The sparse method's time over the kernel's turn before it, so that neither loses much.
    pub const TABLES_OVER_TURN: u32 = 8;
}

pub mod sparse {
    use super::Nanos;

    /// The most memory for all tables together. They are kept, to read the solution back.
    pub const MAX_BYTES: usize = 1 << 30;
    /// Some minutes' work. Only a join of two large tables comes near it.
    pub const MAX_WORK: f64 = 1e11;
    /// A tree with this little work for each leaf is not worth improving.
    pub const LITTLE_WORK_PER_LEAF: f64 = 1024.0;
    /// A sweep looks at each leaf about this often at most, unless a hub keeps it from being linear.
    pub const LOOKS_PER_LEAF: usize = 2048;
    /// The time to grow the tree: at the start, and for each button.
    pub const TREE_START: Nanos = 5e5;
    pub const TREE_PER_BUTTON: Nanos = 2000.0;
    /// The time for a step from one entry to another, for a byte of fresh memory, and to start a join.
    pub const PER_TRANSITION: Nanos = 0.5;
    pub const PER_BYTE: Nanos = 0.3;
    pub const PER_JOIN: Nanos = 400.0;
}

pub mod planner {
    use super::Nanos;

    /// The first round's budget. A method that is quicker than this is chosen at once.
    pub const FIRST_BUDGET: Nanos = 2.56e6;
    /// Each round's budget over the last's. Doubling keeps all earlier rounds below the newest.
    pub const BUDGET_GROWTH: f64 = 2.0;
    /// The budget at which a method with a checkpoint starts at the latest. The side shares have
    /// then taken about a second, which every shard repeats.
    pub const MAX_UNSAVED_BUDGET: Nanos = 2e10;
    /// How many times its estimate a method may take. Estimates are seldom out by more than three.
    pub const MAX_OVERRUN: f64 = 16.0;
    /// A method that did not finish is taken to need this many times what it was given.
    pub const ESTIMATE_AFTER_OVERRUN: f64 = 2.0;
    /// A time that nobody will wait for: a year.
    pub const HOPELESS: Nanos = 3e16;
    /// The share of a budget for setting up a method that is nearly always the best where it
    /// applies.
    pub const USUAL_SETUP_SHARE: f64 = 1.0 / 2.0;
}

/// Limits and times for what is done to a code before and after the methods run.
pub mod code {
    use super::Nanos;

    /// Past this many entries in the rows, copying them into parts costs more than it may save.
    pub const MAX_SIMPLIFIED_ENTRIES: usize = 1 << 26;
    /// Past this many entries in the rows, a byte for each is too much memory for a set-up.
    pub const MAX_UNPACKED_ENTRIES: f64 = 1e8;
    /// Past this many bits in the rows, a copy is too slow for the sake of a bound or a first
    /// guess.
    pub const MAX_ANALYSED_BITS: usize = 1 << 27;
    /// With more ties than this, it is quicker to find the first by splitting the coset.
    pub const MANY_TIES: usize = 48;
    /// The time to bring the rows to minimal-span form: at the start, for each entry, and for each
    /// entry and other row.
    pub const MINIMAL_SPAN_START: Nanos = 3000.0;
    pub const MINIMAL_SPAN_PER_ENTRY: Nanos = 6.0;
    pub const MINIMAL_SPAN_PER_ENTRY_AND_ROW: Nanos = 1.0 / 16.0;
}

pub mod walk {
    use super::Nanos;

    /// The time for a step to the next solution, and more for each byte of it: with two states, with
    /// more states, and for each button if there are costs.
    pub const STEP: Nanos = 20.0;
    pub const PER_PACKED_BYTE: Nanos = 1.0 / 24.0;
    pub const PER_BYTE: Nanos = 1.0 / 8.0;
    pub const PER_PRICED_BUTTON: Nanos = 1.0;
    /// The time for a step of the Gray-code walk, which needs two states and no costs.
    pub const GRAY_STEP: Nanos = 1.5;
    /// What planning takes before any method runs. A walk within this needs no plan.
    pub const PLANNING: Nanos = 1e4;
    /// The Gray-code walk never looks at the clock, so it is used only for this long.
    pub const MAX_GRAY_TIME: Nanos = 1e7;
}

pub mod hadamard {
    use super::Nanos;

    /// The time to find a cell's mask, and to merge it with equal ones.
    pub const SETUP_PER_CELL: Nanos = 8.0;
    /// The time to make the tables, and to wake the threads.
    pub const START: Nanos = 2e4;
    /// The time for one chunk: at its start, to scatter each term, and for each entry on each level.
    pub const CHUNK_START: Nanos = 30.0;
    pub const PER_TERM: Nanos = 0.9;
    pub const PER_BUTTERFLY: Nanos = 0.0055;
    /// Chunks that a thread takes at once: enough to be worth the hand-over.
    pub const CHUNKS_PER_TASK: u64 = 16;
}

pub mod split {
    use super::Nanos;

    /// Below this nullity, one whole transform is quicker.
    pub const MIN_NULLITY: usize = 22;
    /// The time to sort the cells into classes and find the symmetries: at the start, and for each
    /// cell.
    pub const SETUP_START: Nanos = 2e5;
    pub const SETUP_PER_CELL: Nanos = 12.0;
    /// What even the smallest split takes, for its samples and tables.
    pub const START: Nanos = 1e6;
    /// The time of the whole search over that of its listing. The sieve takes about as long again.
    pub const TOTAL_OVER_LISTING: f64 = 2.0;

    /// A list has 2^(slope · nullity + offset) entries at first. Random boards seldom need more.
    pub const LIST_BITS_SLOPE: f64 = 0.27;
    pub const LIST_BITS_OFFSET: f64 = 2.0;
    /// Lists that prove too short are made again, this many times as long.
    pub const LIST_GROWTH: usize = 8;
    /// Whatever the nullity, lists may grow to 2^this entries, as ties can fill them.
    pub const LIST_BITS_FOR_TIES: usize = 24;
    /// One chunk in this many is sampled to choose a list's cut, within these numbers of chunks.
    pub const SAMPLE_RATIO: u64 = 64;
    pub const SAMPLE_CHUNKS: [u64; 2] = [4, 1 << 14];

    /// The first round of the sieve takes this share of the estimate: little, if it is wasted.
    pub const FIRST_ROUND_SHARE: f64 = 1.0 / 16.0;
    /// Each round's cost over the last's. Rounds repeat earlier work, which adds a third.
    pub const ROUND_GROWTH: f64 = 4.0;
    /// The time to look up one pair, with its share of what passes by chance.
    pub const PER_PAIR: Nanos = 0.7;
    /// The time to sort the lists into buckets: for each order of the classes, and for each entry.
    pub const PER_ORDER: Nanos = 2e4;
    pub const PER_ENTRY: Nanos = 12.0;
    /// The time to weigh one class: at the start, for each group of terms, and for each look-up in a
    /// group.
    pub const WEIGH_START: Nanos = 10.0;
    pub const WEIGH_PER_GROUP: Nanos = 2.0;
    pub const WEIGH_PER_LOOKUP: Nanos = 0.6;
    /// Slots of the hash table for each entry, so that few pairs pass it by chance.
    pub const SLOTS_PER_ENTRY: f64 = 64.0;
    /// The fewest pairs between two buckets. Fewer take longer to start on than to look up.
    pub const MIN_PAIRS_PER_TILE: f64 = 1024.0;
    /// The most pairs for one bucket of thirds, as the clock is looked at only between buckets.
    pub const MAX_PAIRS_PER_BUCKET: f64 = 1e8;
    /// The time spent in weighing between two looks at the clock and the budget.
    pub const WEIGHING_PER_CHECK: Nanos = 1e5;
    /// A work unit sifts for at least this many times as long as its lists take to sort, as other
    /// threads may have to wait for the sorting.
    pub const MIN_SIFTING_OVER_SORTING: f64 = 2.0;

    /// About the most work units in a stage: enough for a cluster, and few enough for a folder.
    pub const MAX_UNITS: f64 = 1024.0;
    /// The shortest work unit. One that is saved is a file, and must be worth writing.
    pub const SHORTEST_UNIT: Nanos = 1e6;
    pub const SHORTEST_SAVED_UNIT: Nanos = 2e7;
    /// In a forecast, the estimates count for as much as this many seconds of measured speed.
    pub const PRIOR_SECONDS: f64 = 2.0;
}

pub mod transform {
    use super::Nanos;

    /// With more solutions than this the transform would take weeks, so it is not set up.
    pub const MAX_SOLUTIONS: f64 = 1e15;
    /// The time to sort a button into its class at every depth.
    pub const SETUP_PER_BUTTON: Nanos = 100.0;
    /// The most points of the inner axes, which bounds the time of one task.
    pub const MAX_INNER_POINTS: f64 = 32768.0;
    /// The most rows in one table, which keeps it in the second-level cache.
    pub const MAX_TABLE_ROWS: f64 = 32768.0;
    /// The time to add one row to a table, for each byte of a lane.
    pub const PER_ROW_AND_LANE_BYTE: Nanos = 0.5;
    /// What filling a row of the first table costs, and visiting a point, in rows added.
    pub const ROWS_PER_FILL: f64 = 3.0;
    pub const ROWS_PER_POINT: usize = 6;
}

pub mod trellis {
    use super::Nanos;

    /// The share of a budget for setting up the trellis, which is small as most kernels have no narrow
    /// one.
    pub const SETUP_SHARE: f64 = 1.0 / 24.0;
    /// The time of the set-up over that of one minimal-span form: there are two orders of the buttons,
    /// and their removals of axes.
    pub const SETUP_OVER_MINIMAL_SPAN: f64 = 3.0;
    /// The most rows in the code, as the search recurses once for every few of them.
    pub const MAX_ROWS: usize = 2048;
    /// The most states in a layer. A wider trellis would take days.
    pub const MAX_WIDTH: f64 = 1e15;
    /// A layer of this many rows stays in the second-level cache, and of this many in the third.
    pub const CACHED_ROWS: f64 = 8192.0;
    pub const LAST_CACHE_ROWS: f64 = 16.0 * CACHED_ROWS;
    /// The factor of extra work that is accepted to make a layer stay in the cache.
    pub const MAX_GROWTH_FOR_CACHE: f64 = 1.25;
    /// Bytes of a layer that are handled in a nanosecond, from the cache and from memory.
    pub const CACHED_BYTES_PER_NANO: f64 = 20.0;
    pub const UNCACHED_BYTES_PER_NANO: f64 = 10.0;
    /// The time to make a button's tables, in each pass.
    pub const PER_BUTTON: Nanos = 600.0;
    /// How often a later removal of axes typically runs: once for each improvement or tie.
    pub const LATER_REMOVAL_RUNS: f64 = 4.0;
    /// The fewest edges that are listed, so that the slower loop over the others is seldom run.
    pub const MIN_LISTED_EDGES: usize = 48;
}

pub mod information {
    use super::Nanos;

    /// The share of a budget for information sets. They finish light boards outright, and give the
    /// others their bound.
    pub const SHARE: f64 = 1.0 / 48.0;
    /// On a board of more buttons, sets are drawn from a sample of this many.
    pub const MAX_POOL: usize = 1 << 17;
    /// A set is chosen among this many buttons a row, which nearly always have full rank.
    pub const CANDIDATES_PER_ROW: usize = 8;
    /// With fewer buttons a row than this, sets compete for them, and a good partition pays.
    pub const SCARCE_BUTTONS_PER_ROW: usize = 4;
    /// How many partitions of the buttons into sets are then tried.
    pub const PARTITION_TRIES: usize = 48;
    /// How often a set is chosen again, in the hope that all its pivots are units.
    pub const UNIT_RETRIES: usize = 3;
    /// The median price, among this many buttons, is this many levels. That tells buttons apart.
    pub const PRICES_SAMPLED: usize = 1024;
    pub const LEVELS_PER_MEDIAN_PRICE: u128 = 4;
    /// The deepest level that is planned for. No deeper one could be enumerated.
    pub const LEVELS: usize = 96;
    /// The most entries in a table of suffixes, which keeps it in the cache.
    pub const MAX_SUFFIXES: usize = 1 << 14;
    /// A lower level is not worth waking another thread for.
    pub const MIN_PARALLEL_LEVEL: usize = 4;

    /// The time of the set-up: for each byte of the rows, and for each button of the pool.
    pub const SETUP_PER_BYTE: Nanos = 1.0 / 4.0;
    pub const SETUP_PER_BUTTON: Nanos = 8.0;
    /// The time to find one set: at the start; for each entry of its matrix, and each entry and other
    /// row; for each pair of rows; and for each byte of the code's rows.
    pub const SET_START: Nanos = 5000.0;
    pub const SET_PER_ENTRY: Nanos = 2.0;
    pub const SET_PER_ENTRY_AND_ROW: Nanos = 1.0 / 24.0;
    pub const SET_PER_PAIR_OF_ROWS: Nanos = 20.0;
    pub const SET_PER_BYTE: Nanos = 1.0 / 32.0;
    /// The time for one level: at its start, and for each solution if all pivots are units, and if not.
    pub const LEVEL_START: Nanos = 2000.0;
    pub const PER_SOLUTION: Nanos = 2.0;
    pub const PER_SOLUTION_WITHOUT_UNITS: Nanos = 200.0;
    /// The sample rules nearly every solution out if the price left is below this share of its
    /// mean.
    pub const DECISIVE_SAMPLE_SHARE: f64 = 2.0 / 3.0;
    /// The time to build a whole solution: at the start, for each row added, and for each byte of that.
    pub const BUILD_START: Nanos = 60.0;
    pub const BUILD_PER_ROW: Nanos = 25.0;
    pub const BUILD_PER_BYTE: Nanos = 1.0 / 24.0;
    /// The time to build one of a set's rows in full, for each byte of the code's rows.
    pub const FULL_ROW_PER_BYTE: Nanos = 1.0 / 48.0;
}

pub mod local {
    use super::Nanos;

    /// The share of a budget for local search. It proves nothing, but finds most of what a stopped
    /// search prints.
    pub const SHARE: f64 = 1.0 / 64.0;
    /// With two states, a round frees this many rows: a few milliseconds of transform.
    pub const FREED_ROWS: usize = 24;
    /// The time of a round with two states: its transform, for each cell, and for each cell and pair of
    /// rows in pivoting.
    pub const BINARY_ROUND: Nanos = 7e6;
    pub const BINARY_PER_CELL: Nanos = 10.0;
    pub const BINARY_PER_CELL_AND_PAIR: Nanos = 1.0 / 400.0;
    /// The most dimensions of the symmetric solutions that are searched for a first guess.
    pub const MAX_SYMMETRIC_DIMENSION: usize = 27;
    /// With more states or with costs, the most solutions in a neighbourhood, and the fewest.
    pub const MAX_NEIGHBOURS: f64 = 2e6;
    pub const MIN_NEIGHBOURS: f64 = 64.0;
    /// Neighbours times buttons^1.5 stays below this, which keeps a large board's tables small.
    pub const MAX_NEIGHBOURHOOD_WORK: f64 = 1e11;
    /// The time of a round with more states or with costs: for each neighbour, and for each button.
    pub const PER_NEIGHBOUR: Nanos = 2.0;
    pub const PER_BUTTON: Nanos = 400.0;
}
