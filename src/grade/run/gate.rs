//! Limits how many runs go on at once.

use std::sync::{Condvar, Mutex, PoisonError};

use super::locked;

pub struct Gate {
    places: usize,
    free: Mutex<usize>,
    freed: Condvar,
    /// Held while waiting, so that later runs cannot starve one that needs every place.
    queue: Mutex<()>,
}

/// Gives its places back when dropped.
pub struct Pass<'a> {
    gate: &'a Gate,
    places: usize,
}

impl Gate {
    pub fn new(places: usize) -> Gate {
        Gate { places, free: Mutex::new(places), freed: Condvar::new(), queue: Mutex::default() }
    }

    pub fn places(&self) -> usize {
        self.places
    }

    pub fn enter(&self, is_alone: bool) -> Pass<'_> {
        let places = if is_alone { self.places } else { 1 };
        let _first_in_line = locked(&self.queue);
        let waited = self.freed.wait_while(locked(&self.free), |free| *free < places);
        *waited.unwrap_or_else(PoisonError::into_inner) -= places;
        Pass { gate: self, places }
    }
}

impl Drop for Pass<'_> {
    fn drop(&mut self) {
        *locked(&self.gate.free) += self.places;
        self.gate.freed.notify_one();
    }
}
