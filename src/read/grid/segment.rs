//! The cells between two sure row ends, and whether their separators cut them into more rows.
//!
//! `W;B;W` is one row and `WB;BW` is two, which only shows at the end. So each kind of separator
//! keeps a summary of the groups that it would make, in constant memory.

use super::syntax::Gap;

/// The non-empty groups of cells that one kind of separator makes.
#[derive(Clone, Copy, Default)]
struct Groups {
    count: usize,
    /// The cells in those groups.
    covered: usize,
    width: usize,
    /// The number and width of the first group that is not as wide as the first.
    irregular: Option<(usize, usize)>,
}

impl Groups {
    #[inline]
    fn close(&mut self, cells: usize) {
        let width = cells - self.covered;
        if width > 0 {
            (self.count, self.covered) = (self.count + 1, cells);
            if self.count == 1 {
                self.width = width;
            } else if width != self.width {
                self.irregular.get_or_insert((self.count, width));
            }
        }
    }
}

#[derive(Default)]
pub(super) struct Segment {
    pub cells: usize,
    /// The commas, bars and semicolons before the first cell.
    pub indent: usize,
    /// The field separators since the last cell.
    open_fields: usize,
    /// Made only when a gap turns up, which keeps a plain row cheap.
    groups: Option<Box<[Groups; 3]>>,
    /// Of the groups that any gap makes.
    loose: Groups,
}

/// A segment as rows.
#[derive(Clone, Copy)]
pub(super) struct Rows {
    pub count: usize,
    pub width: usize,
    /// The number and width of the first row of another width.
    pub irregular: Option<(usize, usize)>,
    /// Whether spaces or commas cut it into groups that might have been meant as rows.
    pub is_grouped: bool,
}

impl Segment {
    /// Returns false if an empty field comes before these cells, as in `1,,0`.
    #[inline]
    pub fn add_cells(&mut self, count: usize) -> bool {
        let open_fields = std::mem::take(&mut self.open_fields);
        if self.cells == 0 {
            self.indent = open_fields;
        }
        self.cells += count;
        open_fields < 2 || self.cells == count
    }

    #[inline]
    pub fn add_gap(&mut self, gap: Gap) {
        self.loose.close(self.cells);
        self.open_fields += usize::from(!matches!(gap, Gap::Space | Gap::Slash));
        if let Some(kind) = (gap as usize).checked_sub(Gap::Bar as usize) {
            self.groups.get_or_insert_default()[kind].close(self.cells);
        }
    }

    /// `is_list` says that the segment fills a flat list, whose items may be rows as strings.
    #[inline]
    pub fn into_rows(mut self, is_list: bool) -> Rows {
        self.loose.close(self.cells);
        let has_groups = |groups: &Groups| groups.count > 1 && groups.count < self.cells;
        let cut = self.groups.and_then(|mut groups| {
            groups.iter_mut().for_each(|groups| groups.close(self.cells));
            let [bar, semicolon, slash] = *groups;
            let widest =
                [bar, semicolon].into_iter().filter(has_groups).min_by_key(|groups| groups.count);
            Some(slash).filter(|slash| slash.count > 1).or(widest)
        });
        let is_grouped = has_groups(&self.loose);
        match cut.or((is_list && is_grouped).then_some(self.loose)) {
            Some(Groups { count, width, irregular, .. }) => {
                Rows { count, width, irregular, is_grouped: false }
            }
            None => Rows { count: 1, width: self.cells, irregular: None, is_grouped },
        }
    }
}
