//! This build against the earlier one that `HITPAIR_BASELINE` names. Their counts must be equal.

use std::sync::LazyLock;

use crate::{
    common::{
        Contestant,
        plugin::{API, Api, PluginFinder, PluginQueries, PluginWorld},
        questions::{Question, Questions},
        scenes::{self, Named, Scene},
    },
    lead_columns, print_lead,
    race::{equal, race},
    rows,
};

static BASELINE: LazyLock<Option<Api>> = LazyLock::new(|| Api::named_by("HITPAIR_BASELINE"));

pub fn print() {
    let finder = |api, _: &Scene| PluginFinder::new(api, 1);
    let world = |api, scene: &Scene| PluginWorld::new(api, scene, scene.bullets > 0);
    let queries = |kind| move |api, scene: &Scene| PluginQueries::new(api, scene, Questions::about(scene, kind));
    compare("release, pairs of", &scenes::SHAPED_FINDER, finder);
    compare("release, events of", &scenes::SHAPED_WORLD, world);
    compare("release, casts in", &scenes::QUERIED, queries(Question::Ray));
    compare("release, single casts in", &scenes::QUERIED[..2], |api, scene| {
        queries(Question::Ray)(api, scene).one_by_one()
    });
    compare("release, neighbours in", &scenes::QUERIED, queries(Question::Nearest));
    compare("release, slow pairs of", &scenes::SLOW_FINDER, finder);
    compare("release, slow events of", &scenes::SLOW_WORLD, world);
    compare("release, sweeps of", &[("bullet hell", scenes::bullet_hell)], world);
}

fn compare<C: Contestant + 'static>(table: &str, scenes: &[Named], enter: impl Fn(&'static Api, &Scene) -> C) {
    let Some(baseline) = &*BASELINE else { return };
    for (name, make) in rows(table, &lead_columns("Found", "The release"), scenes) {
        let both = |scene: &Scene| [&*API, baseline].map(|api| Box::new(enter(api, scene)) as _).into();
        print_lead(name, race(&make(), both, equal));
    }
}
