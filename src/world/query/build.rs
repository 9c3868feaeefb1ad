//! Building a tree from the bodies' order along a Morton curve, which is quick enough to do every frame.

use std::ops::Range;

use glam::Vec3;

use super::tree::{BODY, Bounds, Node};
use crate::{
    base::{Result, buffer, simd::LANES},
    world::store::Store,
};

const BITS_PER_AXIS: u32 = 10;

#[derive(Clone, Copy, Debug, Default)]
struct Item {
    code: u32,
    slot: u32,
}

#[derive(Debug, Default)]
pub struct Builder {
    items: Vec<Item>,
    spare: Vec<Item>,
}

impl Builder {
    /// Invalid bodies are left out.
    pub fn build(&mut self, store: &Store, slots: impl Iterator<Item = u32>, nodes: &mut Vec<Node>) -> Result<()> {
        nodes.clear();
        self.items.clear();
        for slot in slots.filter(|&slot| store.shapes().bound(slot).is_some()) {
            buffer::push(&mut self.items, Item { code: 0, slot })?;
        }
        buffer::scratch(&mut self.spare, self.items.len())?;
        if !self.items.is_empty() {
            self.add_node(store, 0..self.items.len(), nodes)?;
        }
        buffer::keep_headroom(nodes, nodes.len())
    }

    /// Returns the bounds and the layers of the whole node.
    fn add_node(&mut self, store: &Store, range: Range<usize>, nodes: &mut Vec<Node>) -> Result<(Bounds, u32)> {
        let index = nodes.len();
        buffer::push(nodes, Node::default())?;
        let (borders, count) = self.divide(store, range);
        let (mut whole, mut all_layers) = (Bounds([Vec3::INFINITY, Vec3::NEG_INFINITY]), 0);
        for lane in 0..count {
            let (child, (bounds, layers)) = match borders[lane]..borders[lane + 1] {
                part if part.len() > 1 => (nodes.len() as u32, self.add_node(store, part, nodes)?),
                part => {
                    let slot = self.items[part.start].slot;
                    (slot | BODY, (Bounds::around(&store.shapes().get(slot)), store.filters[slot as usize].layers))
                }
            };
            let node = &mut nodes[index];
            (node.children[lane], node.layers[lane]) = (child, layers);
            for (columns, corner) in node.corners.iter_mut().zip(bounds.0) {
                [columns[0][lane], columns[1][lane], columns[2][lane]] = corner.to_array();
            }
            whole = Bounds([whole.0[0].min(bounds.0[0]), whole.0[1].max(bounds.0[1])]);
            all_layers |= layers;
        }
        Ok((whole, all_layers))
    }

    /// Cuts a range into up to eight parts. Returns their borders and their number.
    fn divide(&mut self, store: &Store, range: Range<usize>) -> ([usize; LANES + 1], usize) {
        if range.len() <= LANES {
            return (std::array::from_fn(|lane| range.start + lane), range.len());
        }
        let mut borders = [range.end; LANES + 1];
        borders[0] = range.start;
        for count in 1..LANES {
            let largest = (0..count).max_by_key(|&part| borders[part + 1] - borders[part]).expect("there is a part");
            let part = borders[largest]..borders[largest + 1];
            // A part that fills one node is best left whole.
            if part.len() <= LANES {
                return (borders, count);
            }
            borders.copy_within(largest + 1..LANES, largest + 2);
            borders[largest + 1] = self.split(store, part);
        }
        (borders, LANES)
    }

    /// Where the highest bit in which the codes differ changes.
    fn split(&mut self, store: &Store, range: Range<usize>) -> usize {
        let items = &mut self.items[range.clone()];
        let differing = |items: &[Item]| items[0].code ^ items[items.len() - 1].code;
        // Codes run out where outliers have stretched the curve, so such a range gets a curve of its own.
        if differing(items) == 0 {
            encode(store, items);
            sort(items, &mut self.spare[..range.len()]);
        }
        range.start
            + match differing(items).checked_ilog2() {
                Some(bit) => items.partition_point(|item| item.code >> bit & 1 == 0),
                None => items.len() / 2,
            }
    }
}

fn encode(store: &Store, items: &mut [Item]) {
    let centre = |item: &Item| Vec3::from_array(store.spheres[item.slot as usize].centre);
    let (min, max) = items
        .iter()
        .map(centre)
        .fold((Vec3::INFINITY, Vec3::NEG_INFINITY), |(min, max), at| (min.min(at), max.max(at)));
    let cells = (1 << BITS_PER_AXIS) - 1;
    let scale = cells as f32 / (max - min).max_element().max(1e-30);
    for item in items {
        let [x, y, z] = ((centre(item) - min) * scale).to_array().map(|cell| SPREAD[cell as i32 as usize & cells]);
        item.code = x << 2 | z << 1 | y;
    }
}

/// Each number with two zeros after each of its bits.
static SPREAD: [u32; 1 << BITS_PER_AXIS] = {
    let mut table = [0; 1 << BITS_PER_AXIS];
    let mut number = 1;
    while number < table.len() {
        table[number] = table[number >> 1] << 3 | (number as u32 & 1);
        number += 1;
    }
    table
};

/// A radix sort by code, in one pass for each third of it.
fn sort(items: &mut [Item], spare: &mut [Item]) {
    if items.len() < 256 {
        return items.sort_unstable_by_key(|item| (item.code, item.slot));
    }
    let counts = &mut [0; 1 << BITS_PER_AXIS];
    let digit = |pass: u32| move |item: &Item| item.code >> (pass * BITS_PER_AXIS) & ((1 << BITS_PER_AXIS) - 1);
    buffer::counting_sort(items, spare, counts, digit(0));
    buffer::counting_sort(spare, items, counts, digit(1));
    buffer::counting_sort(items, spare, counts, digit(2));
    items.copy_from_slice(spare);
}
