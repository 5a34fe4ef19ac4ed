//! Mistakes in which cells win. They are learnt from a program's answers, not listed.

use crate::{
    grade::{Rule, diagnosis::Name},
    rules::{Cells, Player},
};

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct LineFaults {
    /// Lines that do not win for a player.
    pub unseen: Vec<(Player, Cells)>,
    pub false_wins: Vec<FalseWin>,
}

/// Marks that are no line, but make `winner` win.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct FalseWin {
    pub winner: Player,
    pub own: Cells,
    /// The opponent's marks that it needs too, as when one test of a line names the wrong player.
    pub others: Cells,
}

impl FalseWin {
    pub fn for_the_opponent(self) -> FalseWin {
        FalseWin { winner: !self.winner, ..self }
    }
}

impl LineFaults {
    pub fn is_empty(&self) -> bool {
        self.unseen.is_empty() && self.false_wins.is_empty()
    }

    /// The faults that break `rule`, and the rest.
    pub fn split(&self, rule: Rule) -> (LineFaults, LineFaults) {
        let unseen = self.unseen.iter().partition(|(_, line)| Rule::of_shape(*line) == rule);
        let false_wins = self.false_wins.iter().partition(|win| self.rule_of(win) == rule);
        (
            LineFaults { unseen: unseen.0, false_wins: false_wins.0 },
            LineFaults { unseen: unseen.1, false_wins: false_wins.1 },
        )
    }

    /// A false win is most likely a slip in the test of the unseen line that it is nearest to.
    /// With no unseen line, all the false wins are taken for one mistake.
    fn rule_of(&self, win: &FalseWin) -> Rule {
        let cells = win.own | win.others;
        let lines = self.unseen.iter().map(|&(_, line)| line);
        match lines.min_by_key(|line| line.without(cells).count()) {
            Some(nearest) => Rule::of_shape(nearest),
            None => Rule::of_shapes(self.false_wins.iter().map(|win| win.own | win.others)),
        }
    }

    /// A false win that holds for both players counts once.
    pub fn false_shapes(&self) -> usize {
        let is_repeat = |win: &&FalseWin| {
            win.winner == Player::O && self.false_wins.contains(&win.for_the_opponent())
        };
        self.false_wins.len() - self.false_wins.iter().filter(is_repeat).count()
    }

    pub fn name(&self) -> Name {
        let mut unseen = self.unseen.clone();
        unseen.sort_by_key(|&(_, line)| Cells::LINES.iter().position(|&other| other == line));
        let unseen = by_player(&unseen).map(|(who, lines)| {
            let whose = who.map_or(String::new(), |player| format!(" for {player}"));
            format!("never sees a win{whose} on {}", lines_in_words(&lines))
        });
        let false_wins: Vec<_> =
            self.false_wins.iter().map(|win| (win.winner, [win.own, win.others])).collect();
        let false_wins = by_player(&false_wins).map(|(who, wins)| {
            let (winner, loser) = match who {
                Some(player) => (player.to_string(), (!player).to_string()),
                None => ("a player".to_owned(), "the opponent".to_owned()),
            };
            let wins = wins.into_iter().map(|[own, others]| match others.count() {
                0 => in_words(own),
                _ => format!("{} when {loser} is on {}", in_words(own), in_words(others)),
            });
            format!("gives {winner} a win on {}", wins.collect::<Vec<_>>().join(" or on "))
        });
        let id = match (self.unseen.is_empty(), self.false_wins.is_empty()) {
            (false, true) => "unseen-line",
            (true, _) => "false-line",
            (false, false) => "mistyped-line",
        };
        let clauses: Vec<String> = unseen.chain(false_wins).collect();
        Name { id: id.to_owned(), text: format!("Your program {}.", clauses.join(", and ")) }
    }
}

/// What holds for both players (`None`), then for X alone, then for O alone.
fn by_player<T: Copy + PartialEq>(
    items: &[(Player, T)],
) -> impl Iterator<Item = (Option<Player>, Vec<T>)> {
    let groups = [None, Some(Player::X), Some(Player::O)].into_iter().map(|who| {
        let members = items.iter().filter(|&&(player, item)| {
            player == who.unwrap_or(Player::X) && items.contains(&(!player, item)) == who.is_none()
        });
        (who, members.map(|&(_, item)| item).collect::<Vec<_>>())
    });
    groups.filter(|(_, members)| !members.is_empty())
}

fn lines_in_words(lines: &[Cells]) -> String {
    let kinds = [(0..3, "a row"), (3..6, "a column"), (6..8, "a diagonal")];
    let words = kinds.into_iter().flat_map(|(indices, any)| {
        let of_kind = &Cells::LINES[indices];
        let listed: Vec<_> = lines.iter().filter(|line| of_kind.contains(line)).collect();
        match listed.len() == of_kind.len() {
            true => vec![any.to_owned()],
            false => listed.into_iter().map(|&line| in_words(line)).collect(),
        }
    });
    words.collect::<Vec<_>>().join(" or on ")
}

pub fn in_words(cells: Cells) -> String {
    cells.iter().map(|cell| cell.to_string()).collect::<Vec<_>>().join(", ")
}
