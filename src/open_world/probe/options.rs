//! A probe's settings, and the sizes that follow from them.

use glam::Vec3;

use crate::base::{Result, error::require};

/// Writes the options, a setter for each, and the step that fills in the defaults.
macro_rules! options {
    ($($(#[$doc:meta])* $name:ident = $default:literal,)*) => {
        /// Settings of a [`Probe`](super::Probe). Start from `ProbeOptions::default()`, which suits a person in metres.
        /// Each one's zero is its default.
        #[derive(Clone, Copy, Debug, Default)]
        #[must_use]
        pub struct ProbeOptions {
            $(pub(crate) $name: f32,)*
            pub(crate) always_near: bool,
        }

        impl ProbeOptions {
            $(
                $(#[$doc])*
                #[doc = concat!("The default is ", $default, ".")]
                pub fn $name(self, $name: f32) -> Self {
                    Self { $name, ..self }
                }
            )*

            fn with_defaults(mut self) -> Result<Self> {
                $(
                    let (name, value) = (stringify!($name), self.$name);
                    require!(
                        value == 0.0 || (1e-6..=1e6).contains(&value),
                        "options.{name} is {value}, but must be from 1e-6 to 1e6, or 0 for the default"
                    );
                    self.$name = if value == 0.0 { $default } else { value };
                )*
                Ok(self)
            }
        }
    };
}

options! {
    /// The radius of the character's capsule.
    radius = 0.3,
    /// The height of that capsule, caps included.
    height = 1.8,
    /// The headroom that the character needs to vault or to get over a ledge.
    crouch_height = 0.9,
    /// Anything lower than this counts as ground.
    min_height = 0.1,
    /// The highest step.
    step_height = 0.35,
    /// The highest vault.
    vault_height = 1.2,
    /// The highest climb.
    climb_height = 2.4,
    /// The deepest obstacle that can be vaulted.
    vault_depth = 0.8,
    /// How far below the obstacle's foot a vault may land.
    max_drop = 1.5,
    /// The steepest walkable ground, in degrees, from 5 to 70.
    max_slope = 45.0,
    /// How far the character may be from touching an obstacle for it to be measured.
    near_range = 1.5,
    /// How far the middle tier looks.
    middle_range = 3.0,
    /// How far the far tier looks.
    far_range = 6.0,
}

impl ProbeOptions {
    /// Runs the near tier in every update, without the other two. It gives the same verdicts with more casts.
    pub fn always_near(self, always_near: bool) -> Self {
        Self { always_near, ..self }
    }

    fn check(&self) -> Result<()> {
        macro_rules! ascending {
            ($($low:ident <= $high:ident),*) => {$(
                require!(
                    self.$low <= self.$high,
                    "options.{} is {}, but must not be below options.{}, which is {}",
                    stringify!($high), self.$high, stringify!($low), self.$low
                );
            )*};
        }
        ascending!(radius <= near_range, near_range <= middle_range, middle_range <= far_range);
        ascending!(min_height <= step_height, step_height <= vault_height, vault_height <= climb_height);
        let Self { radius, height, crouch_height, max_slope, .. } = *self;
        require!((5.0..=70.0).contains(&max_slope), "options.max_slope is {max_slope}, but must be 5 to 70 degrees");
        require!(
            height >= 2.0 * radius + self.min_height,
            "options.height is {height}, but must be at least twice options.radius plus options.min_height"
        );
        require!(
            (2.0 * radius..=height).contains(&crouch_height),
            "options.crouch_height is {crouch_height}, but must be from twice options.radius to options.height"
        );
        // The casts are spaced by the radius, so this bounds their number.
        let lengths = [
            ("height", height),
            ("climb_height", self.climb_height),
            ("vault_depth", self.vault_depth),
            ("near_range", self.near_range),
        ];
        for (name, length) in lengths {
            require!(length <= 50.0 * radius, "options.{name} is {length}, which is over 50 times options.radius");
        }
        Ok(())
    }
}

/// Checked options, and what is derived from them.
#[derive(Clone, Copy, Debug)]
pub struct Build {
    pub options: ProbeOptions,
    /// The radius of the spheres that stand for the body. They start clear of a wall that the character leans on.
    pub body: f32,
    /// The radius of a sphere that moves on from where the body touched, without grazing what that touched.
    pub passing: f32,
    /// The radius of the sphere that measures. It fits on the tread of a stair, and unlike a ray it finds a thin rail.
    pub feeler: f32,
    /// The number of the body's spheres, which are at most a radius apart.
    pub levels: usize,
    /// From the centre of the lowest to that of the highest.
    pub span: f32,
    /// The ground is sampled at the feet and at this many points ahead, which is even.
    pub stations: usize,
    /// The rise over the run of the steepest walkable ground.
    pub gradient: f32,
    /// The y of its normal.
    pub upright: f32,
}

impl Build {
    pub fn new(options: ProbeOptions) -> Result<Self> {
        let options = options.with_defaults()?;
        options.check()?;
        let (radius, slope) = (options.radius, options.max_slope.to_radians());
        let body = 0.95 * radius;
        let span = options.height - options.min_height - 2.0 * body;
        Ok(Self {
            options,
            body,
            passing: 0.9 * radius,
            feeler: radius / 3.0,
            levels: (span / body).ceil() as usize + 1,
            span,
            stations: 2 * (options.near_range / radius).round() as usize,
            gradient: libm::tanf(slope),
            // A ramp of just the limit is walkable, however its normal was rounded.
            upright: libm::cosf(slope) - 1e-4,
        })
    }

    pub fn is_walkable(&self, normal: Vec3) -> bool {
        normal.y >= self.upright
    }

    /// How far the centre of one of the body's spheres is above that of the lowest.
    pub fn level(&self, level: usize) -> f32 {
        self.span * level as f32 / (self.levels - 1) as f32
    }
}
