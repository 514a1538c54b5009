//! JSON Schema to the spec's types. What has no word in the language stays raw schema, and so enforced.

mod document;
mod keywords;
mod native;
mod records;
mod rules;
mod scalars;
mod unions;

use std::collections::HashMap;

use serde_json::{Value, json};
use toolspec_codegen::model::Width;
use toolspec_contract::schema::walk_mut;

use self::document::{Document, target_of};
use self::keywords::{ANNOTATIONS, Keywords, constraints, texts};
pub(crate) use self::native::is_ours;
pub(crate) use self::unions::find_tags;
use crate::notes::Notes;
use crate::types::{self, Form, Node, NodeId, Type};

/// Subschemas nested deeper than this stay raw.
const MAX_DEPTH: usize = 40;
/// How many references of one schema may be spelled out to merge an `allOf`. The rest stay raw.
const MAX_MERGES: usize = 1_000;
/// How many merged schemas may stand one inside another. Each copies its parts, so they multiply.
const MAX_NESTED_MERGES: usize = 3;

/// What the schemas of one listing add to.
#[derive(Default)]
pub(crate) struct Graph {
    pub nodes: Vec<Node>,
    pub notes: Notes,
    /// Whether toolspec made the listing. What it would word otherwise was raw schema, and stays so.
    pub is_native: bool,
}

impl Graph {
    /// The record of a tool's arguments. Rules that `description` ends with move to the record.
    pub fn input(&mut self, tool: &str, schema: &Value, description: &mut Option<String>) -> NodeId {
        self.read(tool, "input", schema, |reader, root, place| reader.arguments(root, description, place))
    }

    /// The type of a tool's result.
    pub fn output(&mut self, tool: &str, schema: &Value) -> NodeId {
        self.read(tool, "output", schema, |reader, root, place| {
            let ty = reader.lower(root, place);
            let ty = reader.unwrapped(ty);
            if matches!(ty.form, Form::Union(_)) {
                let message =
                    "a union at the root of an output is listed as one flat object, which clients need";
                reader.graph.notes.remark(&place.path, message);
            }
            ty
        })
    }

    fn read(
        &mut self,
        tool: &str,
        side: &str,
        schema: &Value,
        lower: impl FnOnce(&mut Reader, &Value, &Place) -> Type,
    ) -> NodeId {
        let name = format!("{tool} {side}");
        let document = Document::new(schema, &name, self.is_native, &mut self.notes);
        let root =
            Place { path: name.clone(), name: name.clone(), owner: tool.to_owned(), depth: 0, merged: 0 };
        let mut reader = Reader {
            graph: self,
            document: &document,
            is_input: side == "input",
            reached: HashMap::new(),
            pending: Vec::new(),
            merges: 0,
        };
        let ty = lower(&mut reader, &document.root, &root);
        while let Some((id, schema, place)) = reader.pending.pop() {
            let ty = reader.lower(&schema, &place);
            reader.graph.nodes[id].ty = reader.unwrapped(ty);
        }
        types::add(&mut self.nodes, Node { ty, is_declared: false, name, owner: tool.to_owned() })
    }
}

/// Where a subschema stands.
struct Place {
    /// As notes show it.
    path: String,
    /// What a type that stands here could be called, and its tool.
    name: String,
    owner: String,
    depth: usize,
    /// How many merged schemas it stands in.
    merged: usize,
}

impl Place {
    fn field(&self, key: &str) -> Self {
        Self { path: format!("{}.{key}", self.path), ..self.named(key) }
    }

    fn named(&self, name: &str) -> Self {
        let (path, owner) = (self.path.clone(), self.owner.clone());
        Self { path, name: name.to_owned(), owner, depth: self.depth + 1, ..*self }
    }

    fn item(&self) -> Self {
        let singular = crate::words::singular(&self.name);
        let name = if singular == self.name { format!("{singular} item") } else { singular };
        Self {
            path: format!("{}[]", self.path),
            name,
            owner: self.owner.clone(),
            depth: self.depth + 1,
            ..*self
        }
    }
}

struct Reader<'a> {
    graph: &'a mut Graph,
    document: &'a Document,
    is_input: bool,
    /// The node of each target that has been referred to.
    reached: HashMap<usize, NodeId>,
    pending: Vec<(NodeId, Value, Place)>,
    merges: usize,
}

impl Reader<'_> {
    fn lower(&mut self, schema: &Value, place: &Place) -> Type {
        let Value::Object(all) = schema else {
            return if *schema == true { Form::Any } else { Form::Raw(json!({ "not": {} })) }.into();
        };
        let mut outer = annotations(all);
        let is_foreign = self.graph.is_native && !self.is_native_form(schema, place);
        if !is_foreign
            && place.depth < MAX_DEPTH
            && let Some(inner) = self.typed(schema, &mut outer.description, place)
        {
            self.remark_on_others(all, place);
            return outer.around(inner);
        }
        let raw = self.raw(all, place);
        Type { description: outer.description, ..Form::Raw(raw).into() }
    }

    /// A schema that stands alone, with the same verdicts, in words that a spec and its clients take.
    fn raw(&mut self, all: &Keywords, place: &Place) -> Value {
        let mut raw = all.clone();
        raw.shift_remove("description");
        let (mut raw, never) = (self.document.standalone(&self.folded(raw.into())), json!({ "not": {} }));
        walk_mut(&mut raw, &mut |node| {
            self.note_format(node, place);
            if *node == false {
                *node = never.clone();
            } else if let Some(all) = node.as_object_mut() {
                // A spec would turn a width into bounds, and a handler gets no integer type here anyway.
                all.retain(|keyword, value| {
                    keyword != "format" || value.as_str().and_then(Width::of_format).is_none()
                });
            }
        });
        // Clients refuse a boolean for a schema, but for where it closes an object.
        walk_mut(&mut raw, &mut |node| {
            let closers = node.as_object_mut().into_iter().flatten().filter(|(keyword, value)| {
                **value == never
                    && matches!(keyword.as_str(), "additionalProperties" | "unevaluatedProperties")
            });
            closers.for_each(|(_, value)| *value = false.into());
        });
        raw
    }

    /// `schema` in the language's own words, but for its annotations. `None` if there are none for it.
    fn typed(&mut self, schema: &Value, description: &mut Option<String>, place: &Place) -> Option<Type> {
        let given: Vec<_> = constraints(schema).collect();
        let has = |keyword| given.contains(&keyword);
        let mut names = texts(&schema["type"]);
        match given[..] {
            [] => return Some(Type::default()),
            ["$ref"] => return Some(self.reference(schema, place)),
            ["allOf"] if schema["allOf"].get(1).is_none() => {
                return Some(self.lower(&schema["allOf"][0], place));
            }
            _ if has("enum") => return self.enumeration(schema, place),
            _ if has("$ref") || has("allOf") => {
                if place.merged < MAX_NESTED_MERGES
                    && let Some(merged) = self.merged(schema)
                {
                    return Some(
                        self.lower(&merged, &Place { merged: place.merged + 1, ..place.named(&place.name) }),
                    );
                }
            }
            _ => {}
        }
        if (has("anyOf") || has("oneOf")) && !has("properties") {
            return self.union(schema, place);
        }
        let is_untyped = names.is_empty() && has("properties");
        names.extend(is_untyped.then_some("object"));
        let nullable = names.extract_if(.., |name| *name == "null").count() > 0;
        let ty = match names[..] {
            [] => return None,
            ["object"] => self.object(schema, description, place)?,
            [name] => self.simple(schema, name, place)?,
            _ => self.choice_of_types(schema, &names, place)?,
        };
        if is_untyped && place.depth > 0 {
            self.graph
                .notes
                .differs(&place.path, "a schema with `properties` and no `type` takes only objects");
        }
        Some(Type { nullable, ..ty })
    }

    fn reference(&mut self, schema: &Value, place: &Place) -> Type {
        let Some(index) = target_of(schema).filter(|_| self.document.resolve(schema).is_some()) else {
            self.graph
                .notes
                .differs(&place.path, "a reference leads only to itself, so any value is accepted");
            return Type::default();
        };
        let target = &self.document.targets[index];
        // A pointer to another field borrows that field's type. Its description belongs to each use.
        let description = if target.is_declared { None } else { prose(&target.schema["description"]) };
        let id = *self.reached.entry(index).or_insert_with(|| {
            let mut body = target.schema.clone();
            if let Some(all) = body.as_object_mut().filter(|_| !target.is_declared) {
                all.shift_remove("description");
            }
            let name =
                if target.is_declared { target.name.clone() } else { crate::words::singular(&target.name) };
            let owner = place.owner.clone();
            let node =
                Node { ty: Type::default(), is_declared: target.is_declared, name: name.clone(), owner };
            let id = types::add(&mut self.graph.nodes, node);
            self.pending.push((
                id,
                body,
                Place { path: place.path.clone(), name, owner: place.owner.clone(), depth: 2, merged: 0 },
            ));
            id
        });
        Type { description, ..Form::Node(id).into() }
    }

    /// A use of a new node with this form.
    fn node(&mut self, form: Form, place: &Place) -> Type {
        let node = Node {
            ty: form.into(),
            is_declared: false,
            name: place.name.clone(),
            owner: place.owner.clone(),
        };
        Form::Node(types::add(&mut self.graph.nodes, node)).into()
    }

    /// `ty` with the node that was made for it taken back in, to become a node itself.
    fn unwrapped(&mut self, ty: Type) -> Type {
        match ty.form {
            Form::Node(id) if !self.reached.values().any(|target| *target == id) => {
                ty.around(std::mem::take(&mut self.graph.nodes[id].ty))
            }
            _ => ty,
        }
    }

    fn remark_on_others(&mut self, all: &Keywords, place: &Place) {
        let is_kept = |keyword: &&String| {
            keywords::is_constraint(keyword)
                || ANNOTATIONS.contains(&keyword.as_str())
                || matches!(keyword.as_str(), "description" | "default")
        };
        for keyword in all.keys().filter(|keyword| !is_kept(keyword)) {
            self.graph.notes.remark(&place.path, format!("`{keyword}` constrains nothing, and is left out"));
        }
    }
}

/// Text as a spec holds it: without white space at its end, and never empty.
pub(crate) fn prose(value: &Value) -> Option<String> {
    value.as_str().map(str::trim_end).filter(|text| !text.is_empty()).map(str::to_owned)
}

fn annotations(all: &Keywords) -> Type {
    let description = all.get("description").and_then(prose);
    Type { description, keywords: picked(all, &ANNOTATIONS), ..Type::default() }
}

/// The entries with these keys, but for flags that are off.
fn picked(all: &Keywords, keys: &[&str]) -> Keywords {
    let wanted = all.iter().filter(|(key, value)| keys.contains(&key.as_str()) && **value != false);
    wanted.map(|(key, value)| (key.clone(), value.clone())).collect()
}
