//! What an sdf handle stands for.

use super::handles::{Kind, Table};
use crate::sdf::{Sdf, SdfWindow};

pub(super) static SDFS: Table<Field> = Table::new(Kind::Sdf);

/// Every function that takes a field takes a window too.
pub(super) enum Field {
    Fixed(Box<Sdf>),
    Window(Box<SdfWindow>),
}

impl Field {
    pub fn sdf(&self) -> &Sdf {
        match self {
            Self::Fixed(sdf) => sdf,
            Self::Window(window) => window.sdf(),
        }
    }

    pub fn sdf_mut(&mut self) -> &mut Sdf {
        match self {
            Self::Fixed(sdf) => sdf,
            Self::Window(window) => window.sdf_mut(),
        }
    }
}
