//! The chart on the benchmarks page, drawn from that page's own tables so that the two cannot differ.

use std::fmt::Write;

use anyhow::{Context, Result};

/// The headings whose first tables are drawn, each with its caption and colour.
const PANELS: [(&str, &str, &str); 2] =
    [("## The finder", "Pairs", "#2f6fb0"), ("## The world", "Enter, Stay and Exit", "#3b8f5a")];
const ROW: usize = 20;
const LEFT: f64 = 120.0;
const PER_LEAD: f64 = 26.0;

pub fn draw(page: &str) -> Result<String> {
    let (mut body, mut y) = (String::new(), ROW);
    for (heading, caption, colour) in PANELS {
        writeln!(
            body,
            r#"<text x="8" y="{y}" font-weight="bold">{caption}: mean lead over parry3d on one core</text>"#
        )?;
        for (scene, lead) in
            leads(page, heading).with_context(|| format!("there is no table of leads under {heading}"))?
        {
            y += ROW;
            let (top, width) = (y - 12, lead * PER_LEAD);
            writeln!(body, r#"<text x="{}" y="{y}" text-anchor="end">{scene}</text>"#, LEFT - 6.0)?;
            writeln!(body, r#"<rect x="{LEFT}" y="{top}" width="{width:.0}" height="15" fill="{colour}"/>"#)?;
            writeln!(body, r#"<text x="{:.0}" y="{y}">{lead:.1}×</text>"#, LEFT + width + 6.0)?;
        }
        y += 2 * ROW;
    }
    let frame = r#"xmlns="http://www.w3.org/2000/svg" width="700" font-family="sans-serif" font-size="13""#;
    let background = r#"<rect width="100%" height="100%" fill="white"/>"#;
    Ok(format!("<svg {frame} height=\"{}\">\n{background}\n{body}</svg>\n", y - ROW))
}

/// The first and the last column of each row.
fn leads<'a>(page: &'a str, heading: &str) -> Option<Vec<(&'a str, f64)>> {
    let lines = page.lines().skip_while(|line| *line != heading).skip_while(|line| !line.starts_with("|---")).skip(1);
    let lead = |row: &'a str| {
        let mut cells = row.trim_matches('|').split('|').map(str::trim);
        Some((cells.next()?, cells.next_back()?.strip_suffix('×')?.parse().ok()?))
    };
    lines.take_while(|line| line.starts_with('|')).map(lead).collect::<Option<Vec<_>>>().filter(|rows| !rows.is_empty())
}
