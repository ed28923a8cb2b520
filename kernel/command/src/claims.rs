//! `check`, `report`, `goals`, `prove` and `draft`: the `spec` capabilities, with their texts in files.

use std::path::{Path, PathBuf};

use jacobian_runtime::{EVIDENCE_LIMIT, REQUEST_LIMIT, Reply, Runtime};
use jacobian_values::{Budget, Json, Problem, json, shortened};
use serde_json::json;

use crate::files::{self, read_file, unreadable};
use crate::options::{Check, Draft, Search};
use crate::session::Session;
use crate::{Exit, render};

const DEEPEST_FOLDER: usize = 32;

/// STEM.claims, and the files beside it.
struct Stem {
    claims: PathBuf,
    /// For each claim's name, the witnesses in its evidence files.
    counterexamples: Json,
}

fn rows(result: &Json) -> &[Json] {
    result["output"]["value"].as_array().map_or(&[], Vec::as_slice)
}

fn table(result: &Json) -> String {
    let row = |row: &Json| {
        let label =
            [row.get("file"), row.get("name")].into_iter().flatten().map(render::plain).collect::<Vec<_>>().join(" ");
        let witness = row.get("witness").map(|witness| format!("by {}. ", shortened(&render::plain(witness), 200)));
        let note = row["note"].as_str().map(|note| format!("\n         Note: {note}")).unwrap_or_default();
        (
            label,
            format!(
                "{:9}{}{}{note}",
                render::plain(&row["status"]),
                witness.unwrap_or_default(),
                render::plain(&row["scope"])
            ),
        )
    };
    let totals = result["scope"].as_str().and_then(|scope| scope.split_inclusive('.').next()).unwrap_or_default();
    let ended =
        result["diagnostics"][0]["message"].as_str().map(|why| format!(" Stopped, since {why}.")).unwrap_or_default();
    render::printable(&format!(
        "{}\n{totals}{ended}\n",
        render::table(&Vec::from_iter(rows(result).iter().map(row)), "")
    ))
}

impl Session<'_> {
    fn text_of(&self, path: &Path) -> Result<String, Problem> {
        files::text(read_file(self.system, path, REQUEST_LIMIT)?, &path.to_string_lossy())
    }

    /// Sorted, so that the output does not depend on the file system.
    fn entries(&self, folder: &Path) -> Result<Vec<(String, bool)>, Problem> {
        let folder = if folder.as_os_str().is_empty() { Path::new(".") } else { folder };
        let mut entries = self.system.list(folder).map_err(|error| unreadable(folder, error))?;
        entries.sort();
        Ok(entries)
    }

    /// The file itself, or those at any depth of a folder. Hidden folders and links to folders are passed over.
    fn claims_files(&self, path: &Path, depth: usize, found: &mut Vec<PathBuf>) -> Result<(), Problem> {
        if depth == 0 && path.extension().is_some_and(|extension| extension == "claims") {
            found.push(path.to_owned());
            return Ok(());
        }
        for (name, is_folder) in self.entries(path)?.into_iter().filter(|(name, _)| !name.starts_with('.')) {
            if is_folder && depth < DEEPEST_FOLDER && name != "node_modules" {
                self.claims_files(&path.join(name), depth + 1, found)?;
            } else if !is_folder && name.ends_with(".claims") {
                found.push(path.join(name));
            }
        }
        match depth == 0 && found.is_empty() {
            true => Err(Problem::new(
                "no_claims",
                format!("{} holds no .claims file", path.display()),
                "`jacobian draft` starts one.",
            )),
            false => Ok(()),
        }
    }

    /// Evidence is in STEM.NAME.json, and further counterexamples of the same claim in STEM.NAME.2.json and so on.
    fn stem(&self, claims: &Path) -> Result<Stem, Problem> {
        let (mut counterexamples, start) =
            (json!({}), format!("{}.", claims.file_stem().unwrap_or_default().to_string_lossy()));
        let folder = claims.parent().unwrap_or(Path::new("."));
        for (file, _) in self.entries(folder)?.into_iter().filter(|(_, is_folder)| !is_folder) {
            let Some(middle) = file.strip_prefix(&start).and_then(|rest| rest.strip_suffix(".json")) else { continue };
            let (name, number) = middle.split_once('.').unwrap_or((middle, "1"));
            let content = read_file(self.system, &folder.join(&file), EVIDENCE_LIMIT)?;
            // Other JSON files may have such a name. They are left alone.
            let evidence = json::parse(&String::from_utf8_lossy(&content), &Budget::unlimited()).unwrap_or_default();
            if evidence["relation"] == "claim.counterexample" && number.parse::<u32>().is_ok() {
                let mut known = counterexamples[name].as_array().cloned().unwrap_or_default();
                known.push(evidence["answer"]["value"].clone());
                counterexamples[name] = known.into();
            }
        }
        Ok(Stem { claims: claims.to_owned(), counterexamples })
    }

    fn texts(&self, claims: &Path) -> Result<(Stem, Json), Problem> {
        let (text, stem, proofs) = (self.text_of(claims)?, self.stem(claims)?, claims.with_extension("lean"));
        let proofs = self.system.exists(&proofs).then(|| self.text_of(&proofs)).transpose()?;
        let texts = json!({"claims": text, "proofs": proofs, "counterexamples": stem.counterexamples});
        Ok((stem, texts))
    }

    /// With no time limit unless one is asked for, so that a slow machine comes to the same verdicts.
    fn ask(&self, runtime: &Runtime, id: &str, mut payload: Json, search: &Search) -> Reply {
        (payload["cases"], payload["seed"], payload["shard"]) =
            (json!(search.cases), json!(search.seed), json!(search.shard));
        let seconds = search.timeout.unwrap_or(1e9).to_string();
        let arguments =
            crate::commands::object(json!({"capability_id": id, "payload": payload, "timeout_seconds": seconds}));
        runtime.invoke(arguments, self.system.caller(!self.json))
    }

    /// A new counterexample gets a new file, so nothing is overwritten.
    fn keep_counterexample(&self, runtime: &Runtime, stem: &Stem, row: &Json) -> Result<(), Problem> {
        let (Some(name), Some(record_uri), true) =
            (row["name"].as_str(), row["record_uri"].as_str(), row["status"] == "REFUTED")
        else {
            return Ok(());
        };
        if stem.counterexamples[name].as_array().is_some_and(|known| known.contains(&row["witness"])) {
            return Ok(());
        }
        let numbered = |number| {
            stem.claims.with_extension(if number == 1 {
                format!("{name}.json")
            } else {
                format!("{name}.{number}.json")
            })
        };
        self.save_and_say(&self.unused(&numbered), &runtime.export(record_uri)?, "Wrote")
    }

    pub(crate) fn check(
        &self,
        runtime: &Runtime,
        id: &str,
        Check { path, require, search }: Check,
    ) -> Result<Exit, Problem> {
        let mut paths = Vec::new();
        match id {
            "spec.report" => self.claims_files(&path, 0, &mut paths)?,
            _ if path.extension().is_some_and(|extension| extension == "lean") => {
                paths.push(path.with_extension("claims"))
            }
            _ => paths.push(path.clone()),
        }
        let (stems, mut files): (Vec<_>, Vec<_>) =
            paths.iter().map(|path| self.texts(path)).collect::<Result<_, _>>()?;
        let name = |claims: &Path| {
            claims
                .strip_prefix(&path)
                .ok()
                .filter(|rest| rest.file_name().is_some())
                .unwrap_or(claims)
                .to_string_lossy()
                .replace('\\', "/")
        };
        if id == "spec.prove" && files[0]["proofs"].is_null() {
            let fix = "Run `jacobian goals`, and copy the file that it writes to that name.";
            return Err(Problem {
                fix: fix.to_owned(),
                ..unreadable(&paths[0].with_extension("lean"), "it does not exist")
            });
        }
        let payload = if id == "spec.report" {
            files.iter_mut().zip(&paths).for_each(|(file, path)| file["name"] = name(path).into());
            json!({"files": files})
        } else {
            files.remove(0)
        };
        let reply = self.ask(runtime, id, payload, &search);
        if reply.structured.get("error").is_some() {
            return Ok(self.refuse(&reply));
        }
        self.show(&reply.structured, table)?;
        let rows = rows(&reply.structured);
        for row in rows {
            let stem = stems.iter().find(|stem| row.get("file").is_none_or(|file| *file == name(&stem.claims)));
            stem.map_or(Ok(()), |stem| self.keep_counterexample(runtime, stem, row))?;
        }
        let falls_short = |row: &Json| {
            row["status"] == "UNKNOWN"
                || (require.is_some() && row["status"] != "PROVEN")
                || (id == "spec.prove" && row.get("proof").is_some_and(|proof| proof != "accepted"))
        };
        Ok(match () {
            () if reply.is_error => Exit::CouldNotRun,
            () if rows.iter().any(|row| row["status"] == "REFUTED") => Exit::Refuted,
            () if rows.is_empty() || rows.iter().any(falls_short) => Exit::Inconclusive,
            () => Exit::Done,
        })
    }

    /// Someone may have written proofs into the goals file itself.
    fn keep_edits(&self, target: &Path, new: &str) -> Result<(), Problem> {
        let old = if self.system.exists(target) { self.text_of(target)? } else { return Ok(()) };
        let is_ours = |line: &str| {
            line.starts_with("-- ")
                || (["theorem claim_", "theorem defined_"].iter().any(|start| line.starts_with(start))
                    && line.ends_with(":="))
        };
        if old.lines().all(|line| is_ours(line) || line.trim().is_empty()) || old == new {
            return Ok(());
        }
        let path = self.unused(&|number| target.with_extension(format!("{number}.lean")));
        self.save_and_say(&path, &old, "Kept the earlier goals as")
    }

    fn unused(&self, numbered: &dyn Fn(u32) -> PathBuf) -> PathBuf {
        (1..).map(numbered).find(|path| !self.system.exists(path)).unwrap_or_default()
    }

    fn save_and_say(&self, path: &Path, content: &str, words: &str) -> Result<(), Problem> {
        self.save(path, content)?;
        _ = self.system.write(crate::Stream::Error, &render::printable(&format!("{words} {}\n", path.display())));
        Ok(())
    }

    pub(crate) fn goals(&self, runtime: &Runtime, path: &Path, search: &Search) -> Result<Exit, Problem> {
        let mut paths = Vec::new();
        self.claims_files(path, 0, &mut paths)?;
        for claims in &paths {
            let reply = self.ask(runtime, "spec.goals", self.texts(claims)?.1, search);
            let (output, target) = (&reply.structured["output"], claims.with_extension("goals.lean"));
            let Some(text) = output["value"].as_str() else {
                if let Some(why) = reply.structured["error"]["text"].as_str() {
                    return Err(Problem::new("claims_file", format!("{}: {why}", claims.display()), ""));
                }
                return self.show(&reply.structured, render::result).map(|_| Exit::Inconclusive);
            };
            self.keep_edits(&target, text)?;
            self.save(&target, text)?;
            let lines = |field: &str, label: &str| -> String {
                output[field]
                    .as_array()
                    .into_iter()
                    .flatten()
                    .map(|item| format!("  {label} {}\n", render::plain(item)))
                    .collect()
            };
            let summary =
                format!("Wrote {}\n{}{}", target.display(), lines("open", "to prove:"), lines("left_out", "left out:"));
            self.show(&reply.structured, |_| render::printable(&summary))?;
        }
        Ok(Exit::Done)
    }

    pub(crate) fn draft(&self, runtime: &Runtime, Draft { file, workspace, template }: Draft) -> Result<Exit, Problem> {
        if let Some(file) = file.as_ref().filter(|file| self.system.exists(file)) {
            return Err(Problem::new(
                "unwritable_file",
                format!("{} exists already", file.display()),
                "Name a new file.",
            ));
        }
        let arguments =
            json!({"capability_id": "spec.draft", "payload": {"workspace_id": workspace, "template": template}});
        let reply = runtime.invoke(crate::commands::object(arguments), self.system.caller(false));
        let Some(text) = reply.structured["output"]["value"].as_str() else { return Ok(self.refuse(&reply)) };
        file.iter().try_for_each(|file| self.save(file, text))?;
        self.show(&reply.structured, |_| file.map_or(text.to_owned(), |file| format!("Wrote {}\n", file.display())))
    }
}
