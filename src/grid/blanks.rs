//! Decides whether a blank line is a gap or an empty grid, from how the other grids are written.

use super::line::Line;
use super::symbols::{BLANK, SPELT, Traits, traits_of};

#[derive(Default)]
pub struct Blanks {
    /// Has [`SPELT`] once a grid writes empty cells as symbols, and [`BLANK`] once a one-line grid
    /// leaves them blank.
    pub empties: Traits,
    /// The first three lines that were passed over as gaps.
    gaps: Vec<u64>,
    /// How many blank lines an empty grid would become if its spaces were trimmed: 1 or 3.
    height: Option<usize>,
    /// Whether some grid's line ends in white space, which shows that nothing was trimmed.
    is_untrimmed: bool,
}

impl Blanks {
    pub fn note_gap(&mut self, line: u64) {
        self.gaps.push(line);
        self.gaps.truncate(3);
    }

    pub fn note_grid(&mut self, cells: &[u8; 9], block: &[Line]) {
        self.empties |= traits_of(cells) & if block.len() == 1 { SPELT | BLANK } else { SPELT };
        if traits_of(cells) & BLANK != 0
            && block.iter().all(|line| line.is_bare() && !line.has_any("/"))
        {
            self.height = Some(self.height.unwrap_or(3).min(block.len()));
            self.is_untrimmed |= !block.iter().all(Line::may_be_trimmed);
        }
    }

    pub fn may_be_trimmed(&self) -> bool {
        self.height.is_some() && !self.is_untrimmed
    }

    /// A gap that may have been an empty grid. Only the end of the input settles this.
    pub fn doubtful_gap(&self) -> Option<u64> {
        self.gaps.get(self.height? - 1).copied().filter(|_| !self.is_untrimmed)
    }
}
