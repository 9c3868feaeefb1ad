//! Collider budgets.

use std::mem::offset_of;

use super::{
    HitpairColumn, HitpairStatus,
    arguments::{Out, Versioned, check_flags, read_optional, read_required, write_versioned},
    handles::{Kind, Table},
};
use crate::{
    base::{BodyId, Result, error::invalid},
    open_world::budget::{Budget, BudgetOptions, BudgetReport, Foci, Prop, PropFlags, Props},
};

static BUDGETS: Table<Budget> = Table::new(Kind::Budget);

/// Prop flag: ranks before every prop that is not pinned, wherever it is.
pub const HITPAIR_PROP_PINNED: u32 = 1;

/// List of props: what the last update switched on, the best first. To stay within the budget, apply these last.
pub const HITPAIR_PROPS_SWITCHED_ON: u32 = 0;
/// List of props: what the last update switched off, the worst first.
pub const HITPAIR_PROPS_SWITCHED_OFF: u32 = 1;
/// List of props: those that are active now.
pub const HITPAIR_PROPS_ACTIVE: u32 = 2;

const _: () = assert!(HITPAIR_PROP_PINNED == PropFlags::PINNED.bits());

/// Settings of a budget. NULL in place of the struct gives the defaults.
#[derive(Clone, Copy, Debug, Default)]
#[repr(C)]
pub struct HitpairBudgetOptions {
    pub struct_size: u32,
    /// There are none yet.
    pub flags: u32,
    /// The most props that are active at once. 0: 1,000.
    pub max_active: u32,
    /// The most props that one update switches, on and off together. 0: no limit.
    pub max_toggles: u32,
    /// An active prop counts as this much nearer.
    pub hysteresis: f32,
    /// A prop that counts as farther than this is off even if there is room. 0: no limit.
    pub range: f32,
}

// SAFETY: it holds only four-byte numbers.
unsafe impl Versioned for HitpairBudgetOptions {
    const CORE_SIZE: usize = 24;
}

impl HitpairBudgetOptions {
    /// # Safety
    /// `options` must be null or readable.
    unsafe fn decode(options: *const Self) -> Result<BudgetOptions> {
        // SAFETY: by the caller's promise.
        let raw = unsafe { read_optional(options, "options") }?.unwrap_or_default();
        check_flags("options.flags", raw.flags, 0)?;
        let options = BudgetOptions::default().max_active(raw.max_active).max_toggles(raw.max_toggles);
        Ok(options.hysteresis(raw.hysteresis).range(raw.range))
    }
}

/// A batch of props. Each is the sphere around some colliders. A NaN or a negative radius is an error.
#[derive(Clone, Copy, Debug, Default)]
#[repr(C)]
pub struct HitpairProps {
    pub struct_size: u32,
    pub count: u32,
    /// float x, y, z.
    pub positions: HitpairColumn,
    /// float. Absent: 0.
    pub radii: HitpairColumn,
    /// float: each counts as this much nearer, or farther if it is negative. Absent: 0.
    pub priorities: HitpairColumn,
    /// uint32_t HITPAIR_PROP_ flags. Absent: 0.
    pub flags: HitpairColumn,
    /// uint64_t: any value, which comes back with the prop's id. Absent: 0.
    pub user_data: HitpairColumn,
}

// SAFETY: it holds only numbers and pointers, and ends in a pointer-sized field.
unsafe impl Versioned for HitpairProps {
    const CORE_SIZE: usize = offset_of!(Self, user_data) + size_of::<HitpairColumn>();
}

impl HitpairProps {
    /// # Safety
    /// `props` must be null or readable, and its columns must hold a value for each prop for all of `'a`.
    unsafe fn decode<'a>(props: *const Self, name: &str) -> Result<Props<'a>> {
        // SAFETY: by the caller's promise.
        unsafe {
            let raw = read_required(props, name)?;
            let count = raw.count as usize;
            Ok(Props {
                count,
                positions: raw.positions.decode(count, format_args!("{name}.positions"))?,
                radii: raw.radii.decode(count, format_args!("{name}.radii"))?,
                priorities: raw.priorities.decode(count, format_args!("{name}.priorities"))?,
                flags: raw.flags.decode(count, format_args!("{name}.flags"))?,
                user_data: raw.user_data.decode(count, format_args!("{name}.user_data"))?,
            })
        }
    }
}

/// Whatever needs colliders around it, such as players and vehicles.
#[derive(Clone, Copy, Debug, Default)]
#[repr(C)]
pub struct HitpairFoci {
    pub struct_size: u32,
    pub count: u32,
    /// float x, y, z.
    pub positions: HitpairColumn,
    /// float x, y, z. Absent: at rest.
    pub velocities: HitpairColumn,
    /// float: each needs every prop within this of its path. Absent: 0.
    pub radii: HitpairColumn,
    /// float: each one's path is where its velocity takes it in this many seconds. Absent: 1.
    pub look_aheads: HitpairColumn,
}

// SAFETY: it holds only numbers and pointers, and ends in a pointer-sized field.
unsafe impl Versioned for HitpairFoci {
    const CORE_SIZE: usize = offset_of!(Self, look_aheads) + size_of::<HitpairColumn>();
}

impl HitpairFoci {
    /// # Safety
    /// `foci` must be null or readable, and its columns must hold a value for each focus for all of `'a`.
    unsafe fn decode<'a>(foci: *const Self) -> Result<Foci<'a>> {
        // SAFETY: by the caller's promise.
        unsafe {
            let raw = read_required(foci, "foci")?;
            let count = raw.count as usize;
            Ok(Foci {
                count,
                positions: HitpairColumn::required(&raw.positions, count, "foci.positions")?,
                velocities: raw.velocities.decode(count, "foci.velocities")?,
                radii: raw.radii.decode(count, "foci.radii")?,
                look_aheads: raw.look_aheads.decode(count, "foci.look_aheads")?,
            })
        }
    }
}

/// How a budget stands after an update. Set struct_size before the call.
#[derive(Clone, Copy, Debug, Default)]
#[repr(C)]
pub struct HitpairBudgetReport {
    pub struct_size: u32,
    /// How many props are active.
    pub active: u32,
    /// How many are pinned or touch the path of a focus. If that is more than max_active, the budget is too small.
    pub needed: u32,
    /// How many of those are off, for lack of room or of toggles. Something may pass through them.
    pub missing: u32,
    /// How many toggles were put off. With none, the budget has settled.
    pub pending: u32,
}

// SAFETY: it holds only four-byte numbers.
unsafe impl Versioned for HitpairBudgetReport {
    const CORE_SIZE: usize = 20;
}

/// A prop in one of a budget's lists.
#[derive(Clone, Copy, Debug, Default)]
#[repr(C)]
pub struct HitpairProp {
    pub id: u64,
    pub user_data: u64,
}

/// Makes a budget: of any number of props, it keeps those active that matter most, and never more than max_active.
///
/// Pinned props rank first, then those that touch the path of a focus, then the rest by their distance from a path.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hitpair_budget_create(
    options: *const HitpairBudgetOptions,
    budget: *mut u64,
) -> HitpairStatus {
    // SAFETY: by the header's rules for pointers.
    unsafe { BUDGETS.create(budget, || Budget::new(HitpairBudgetOptions::decode(options)?)) }
}

/// Replaces the settings. The next update meets a lower max_active, however many toggles that takes.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hitpair_budget_set_options(
    budget: u64,
    options: *const HitpairBudgetOptions,
) -> HitpairStatus {
    // SAFETY: by the header's rules for pointers.
    BUDGETS.write(budget, |budget| budget.set_options(unsafe { HitpairBudgetOptions::decode(options) }?))
}

/// Adds props, which are off until an update switches them on, and writes an id for each. No id is ever used twice.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hitpair_budget_add_props(
    budget: u64,
    props: *const HitpairProps,
    ids: *mut u64,
) -> HitpairStatus {
    // SAFETY: by the header's rules for pointers.
    BUDGETS.write(budget, |budget| unsafe {
        let props = HitpairProps::decode(props, "props")?;
        Out::required(ids.cast::<BodyId>(), props.count, "ids")?.copy(0, &budget.add_props(&props)?);
        Ok(())
    })
}

/// Sets the columns that changes has, for changes->count props. An absent column stays as it was.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hitpair_budget_update_props(
    budget: u64,
    ids: *const u64,
    changes: *const HitpairProps,
) -> HitpairStatus {
    // SAFETY: by the header's rules for pointers.
    BUDGETS.write(budget, |budget| unsafe {
        let changes = HitpairProps::decode(changes, "changes")?;
        budget.update_prop_column(HitpairColumn::array(ids.cast(), changes.count, "ids")?, &changes)
    })
}

/// Removes props. An active one makes room at once, and no update lists it as switched off.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hitpair_budget_remove_props(budget: u64, ids: *const u64, count: u32) -> HitpairStatus {
    let count = count as usize;
    // SAFETY: by the header's rules for pointers.
    BUDGETS.write(budget, |budget| unsafe {
        budget.remove_prop_column(HitpairColumn::array(ids.cast(), count, "ids")?, count)
    })
}

/// Ranks the props around the foci, switches as many as max_toggles allows, and fills in report, which may be NULL.
/// With no focus, only pins stay on. A call that fails switches nothing.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hitpair_budget_update(
    budget: u64,
    foci: *const HitpairFoci,
    report: *mut HitpairBudgetReport,
) -> HitpairStatus {
    // SAFETY: by the header's rules for pointers.
    BUDGETS.write(budget, |budget| unsafe {
        let write = |BudgetReport { active, needed, missing, pending }| {
            let value = HitpairBudgetReport { struct_size: 0, active, needed, missing, pending };
            if report.is_null() { Ok(()) } else { write_versioned(report, "report", &value) }
        };
        budget.clear_toggles();
        // A report that cannot be written must fail the call before anything is switched.
        write(BudgetReport::default())?;
        write(budget.update(&HitpairFoci::decode(foci)?)?)
    })
}

/// Copies out one of the HITPAIR_PROPS_ lists. Read-only.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hitpair_budget_props(
    budget: u64,
    list: u32,
    props: *mut HitpairProp,
    capacity: u32,
    total: *mut u32,
) -> HitpairStatus {
    BUDGETS.read(budget, |budget| {
        let copy = |count: usize, values: &mut dyn Iterator<Item = Prop>| {
            // SAFETY: by the header's rules for pointers.
            let mut out = unsafe { Out::results(props, capacity, total, count, "props") }?;
            out.fill(values.map(|Prop { id, user_data }| HitpairProp { id: id.0, user_data }));
            Ok(())
        };
        let (on, off) = (budget.switched_on(), budget.switched_off());
        match list {
            HITPAIR_PROPS_SWITCHED_ON => copy(on.len(), &mut on.iter().copied()),
            HITPAIR_PROPS_SWITCHED_OFF => copy(off.len(), &mut off.iter().copied()),
            HITPAIR_PROPS_ACTIVE => copy(budget.active().count(), &mut budget.active()),
            _ => Err(invalid!("list is {list}, which is not a HITPAIR_PROPS_ value")),
        }
    })
}

/// Subtracts (x, y, z) from the position of every prop. That switches none.
#[unsafe(no_mangle)]
pub extern "C" fn hitpair_budget_shift_origin(budget: u64, x: f32, y: f32, z: f32) -> HitpairStatus {
    BUDGETS.write(budget, |budget| budget.shift_origin([x, y, z]))
}

/// Frees a budget.
#[unsafe(no_mangle)]
pub extern "C" fn hitpair_budget_destroy(budget: u64) -> HitpairStatus {
    BUDGETS.destroy(budget)
}
