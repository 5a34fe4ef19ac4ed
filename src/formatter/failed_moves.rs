use crate::rules::Player;

/// Who made each failed move of a game. It keeps runs, of which a game has nine at most.
#[derive(Clone, Debug, Default)]
pub struct FailedMoves(Vec<(Player, u64)>);

impl FailedMoves {
    pub fn push(&mut self, player: Player) {
        match self.0.last_mut() {
            Some((last, count)) if *last == player => *count += 1,
            _ => self.0.push((player, 1)),
        }
    }

    pub fn iter(&self) -> impl Iterator<Item = Player> {
        self.0.iter().flat_map(|&(player, count)| (0..count).map(move |_| player))
    }
}
