//! What the C header declares, and how its structs are laid out.

use anyhow::{Context, Result, bail};
use xshell::Shell;

use super::list::List;

/// Bytes where pointers have 64 bits, and where they have 32. ARMv7 and WebAssembly both align a `uint64_t` to 8.
type Bytes = [usize; 2];

#[derive(Default)]
pub struct Header {
    constants: Vec<(String, String)>,
    aliases: Vec<String>,
    functions: Vec<String>,
    structs: Vec<Struct>,
}

struct Struct {
    name: String,
    fields: Vec<Field>,
    align: Bytes,
}

struct Field {
    name: String,
    declaration: String,
    offset: Bytes,
    /// The struct's size if this were its last field.
    size_so_far: Bytes,
}

impl Struct {
    fn size(&self) -> Bytes {
        self.fields.last().map_or([0; 2], |field| field.size_so_far)
    }
}

impl Header {
    pub fn read(sh: &Shell) -> Result<Self> {
        Self::parse(&sh.read_file("include/hitpair.h")?)
    }

    /// Reads only the C that cbindgen writes for this ABI, and fails on any other.
    fn parse(text: &str) -> Result<Self> {
        let (mut header, mut code) = (Self::default(), Vec::new());
        for line in text.lines().map(str::trim) {
            if let Some((name, value)) = line.strip_prefix("#define ").and_then(|rest| rest.split_once(' ')) {
                header.constants.push((name.into(), value.into()));
            } else if !["#", "/", "*", "extern \"C\"", "}  //"].iter().any(|start| line.starts_with(start)) {
                code.extend(line.split_whitespace());
            }
        }
        let code = code.join(" ");
        let mut rest = code.as_str();
        while let Some((statement, after)) = rest.trim_start().split_once(';') {
            if let Some(start) = rest.trim_start().strip_prefix("typedef struct ") {
                let (name, start) = start.split_once(" { ").context("a struct has no body")?;
                let (body, end) = start.split_once('}').context("a struct has no end")?;
                header.structs.push(header.lay_out(name, body)?);
                rest = end.split_once(';').map_or("", |(_, after)| after);
                continue;
            }
            match statement {
                _ if statement.starts_with("typedef ") => header.aliases.push(statement.into()),
                _ if statement.ends_with(')') => header.functions.push(statement.into()),
                _ => bail!("cannot read \"{statement}\" in the header"),
            }
            rest = after;
        }
        Ok(header)
    }

    fn lay_out(&self, name: &str, body: &str) -> Result<Struct> {
        let (mut fields, mut end, mut widest) = (Vec::new(), [0_usize; 2], [1; 2]);
        for declaration in body.trim_end().split_terminator(';').map(str::trim) {
            let (kind, field) = declaration.rsplit_once([' ', '*']).context("a field has no type")?;
            let (field, count) =
                field.strip_suffix(']').and_then(|array| array.split_once('[')).unwrap_or((field, "1"));
            let scalar = |size: Bytes| (size, size);
            let (size, align) = match kind {
                _ if declaration.contains('*') => scalar([8, 4]),
                "size_t" => scalar([8, 4]),
                "uint64_t" | "int64_t" | "double" => scalar([8, 8]),
                "uint32_t" | "int32_t" | "float" => scalar([4, 4]),
                _ => {
                    let inner = self.structs.iter().find(|inner| kind.strip_prefix("struct ") == Some(&inner.name));
                    let inner = inner.with_context(|| format!("{name}.{field} has a type of unknown size"))?;
                    (inner.size(), inner.align)
                }
            };
            let count: usize = count.parse()?;
            let offset = [0, 1].map(|at| end[at].next_multiple_of(align[at]));
            end = [0, 1].map(|at| offset[at] + count * size[at]);
            widest = [0, 1].map(|at| widest[at].max(align[at]));
            let size_so_far = [0, 1].map(|at| end[at].next_multiple_of(widest[at]));
            fields.push(Field { name: field.into(), declaration: declaration.into(), offset, size_so_far });
        }
        Ok(Struct { name: name.into(), fields, align: widest })
    }

    pub fn function_names(&self) -> impl Iterator<Item = &str> {
        self.functions.iter().filter_map(|function| function.split('(').next()?.rsplit([' ', '*']).next())
    }

    pub fn names(&self) -> List {
        let mut list = List::new("c");
        self.constants.iter().for_each(|(name, value)| list.add_constant(name, value));
        self.aliases.iter().chain(&self.functions).for_each(|line| list.add(line.clone()));
        list
    }

    pub fn layouts(&self) -> List {
        let mut list = List::new("layouts");
        let both = |[wide, narrow]: Bytes| format!("{wide} (64-bit), {narrow} (32-bit)");
        for Struct { name, fields, .. } in &self.structs {
            let size = |last: &Field| format!("{name}: ends with {}, size {}", last.name, both(last.size_so_far));
            fields
                .iter()
                .for_each(|field| list.add(format!("{name}: {} at {}", field.declaration, both(field.offset))));
            fields.last().into_iter().for_each(|last| list.add(size(last)));
            if fields.first().is_some_and(|first| first.name == "struct_size") {
                // A field in the padding of an earlier size could not be told from that padding.
                let grew = |pair: &&[Field]| (0..2).all(|at| pair[1].offset[at] >= pair[0].size_so_far[at]);
                fields.windows(2).filter(grew).for_each(|pair| list.still_serve(size(&pair[0])));
            }
        }
        list
    }

    /// A C program that fails unless its compiler lays every struct out as [`Self::layouts`] says.
    pub fn layout_program(&self) -> String {
        let mut rows = String::new();
        let mut row = |measure: String, [wide, narrow]: Bytes| {
            rows += &format!("  {{\"{measure}\", {measure}, {{{wide}, {narrow}}}}},\n");
        };
        for record @ Struct { name, fields, .. } in &self.structs {
            row(format!("sizeof({name})"), record.size());
            fields.iter().for_each(|field| row(format!("offsetof({name}, {})", field.name), field.offset));
        }
        include_str!("layouts.c").replace("  /* ROWS */\n", &rows)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_struct_with_its_size_grows_and_only_beyond_its_end() {
        let may_become = |before: &str, after: &str| {
            let sh = Shell::new().unwrap();
            let folder = sh.create_temp_dir().unwrap();
            sh.change_dir(folder.path());
            sh.write_file("tests/frozen/lists/layouts.txt", "").unwrap();
            let layouts = |body| Header::parse(&format!("typedef struct A {{\n{body}\n}} A;")).unwrap().layouts();
            layouts(before).append(&sh).unwrap();
            layouts(after).append(&sh).is_ok()
        };
        assert!(may_become("uint32_t struct_size; float a;", "uint32_t struct_size; float a; const void *b;"));
        assert!(!may_become("uint32_t count; float a;", "uint32_t count; float a; const void *b;"));
        assert!(!may_become("uint32_t struct_size; float a;", "uint32_t struct_size; float b; float a;"));
        assert!(!may_become("uint32_t struct_size; float a;", "uint32_t struct_size; uint32_t a;"));
        let padded = "uint32_t struct_size; size_t a; float b;";
        assert!(!may_become(padded, &format!("{padded} float c;")));
        assert!(may_become(padded, &format!("{padded} size_t c;")));
    }
}
