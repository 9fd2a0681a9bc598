"""The committed results in tables/."""

import json

from support import ROOT, SolveTest, flags, slow, without_run

TABLES = ROOT / "tables"
MANIFEST = json.loads((TABLES / "manifest.json").read_text())["tables"]


def entries(kind):
    return [(entry, json.loads((TABLES / entry["file"]).read_text()))
            for entry in MANIFEST if entry["kind"] == kind]


@slow
class Tables(SolveTest):
    def test_the_manifest_lists_every_file_once(self):
        listed = [entry["file"] for entry in MANIFEST]
        self.assertCountEqual([*listed, "manifest.json"], [path.name for path in TABLES.iterdir()])

    def test_quick_tables_are_what_the_program_writes(self):
        for entry, table in entries("quick"):
            with self.subTest(entry["file"]):
                self.assertEqual(without_run(self.json(*entry["command"], cwd=ROOT)), table)

    def test_proofs_pass_and_agree_with_a_new_solve(self):
        proofs = [entry for entry in MANIFEST if entry["kind"] == "proof"]
        self.assertTrue(proofs)
        for entry in proofs:
            with self.subTest(entry["file"]):
                checked = self.json("verify", TABLES / entry["file"])
                solved = self.json(*entry["command"], "--value-only")
                for key in ("rules", "position", "value"):
                    self.assertEqual(checked[key], solved[key])

    def test_jobs_add_up_to_a_draw_under_the_rules_of_their_command(self):
        records = [entry for entry in MANIFEST if entry["kind"] == "jobs"]
        self.assertTrue(records)
        for entry in records:
            with self.subTest(entry["file"]):
                checked = self.json("verify", TABLES / entry["file"], "--sample", 0)
                start = self.json(*entry["command"], "--depth", 0)
                self.assertEqual((checked["rules"], checked["position"]),
                                 (start["rules"], start["position"]))
                self.assertEqual(checked["claimed"]["value"], "draw")
                shipped = self.json("coucou", *flags(checked["rules"]))["record"]
                replay = (TABLES / entry["file"]).with_suffix(".checked")
                replayed = replay.read_text().count("\tholds\t") if replay.exists() else 0
                self.assertEqual(shipped, {
                    "file": f"tables/{entry['file']}", "command": entry["command"],
                    "jobs": checked["jobs"]["needed"], "replayed_jobs": replayed})
                if replayed == shipped["jobs"]:
                    saved = self.file("replay", replay.read_bytes())
                    resumed = self.json("verify", TABLES / entry["file"], "--save", saved)
                    self.assertEqual(resumed["jobs"]["resumed"], replayed)

    def test_records_are_well_formed_and_their_lines_replay(self):
        for entry, table in entries("record"):
            with self.subTest(entry["file"]):
                self.assertEqual(table["schema"], 1)
                self.assertNotIn("run", table)
                game = [table["game"], *flags(table["rules"])]
                self.assertEqual(self.json(*game, "rules")["rules"], table["rules"])
                if "counts" in table:
                    counts = {name: int(count) for name, count in table["counts"].items()}
                    self.assertEqual(counts["positions"],
                                     counts["win"] + counts["loss"] + counts["draw"])
                if not table.get("line"):
                    continue
                end = self.json(*game, "--position", table["position"], "--depth", 0,
                                "--moves", " ".join(table["line"]))
                if table["value"] == "draw":
                    self.assertIn(end["value"], ("draw", "unknown"))
                    continue
                self.assertEqual((len(table["line"]), end["distance"]), (table["distance"], 0))
                self.assertEqual(end["value"] == table["value"], table["distance"] % 2 == 0)
