"""Uses the report's page in a browser, as a designer would.

Usage: browser.py GASKIT FOLDER. The pages and screenshots are left in FOLDER. Times are printed,
and nothing is asserted of them.
"""

import json
import os
import statistics
import subprocess
import sys
import tempfile
import time
import unittest
from pathlib import Path
from typing import Callable

from chromium import Chromium

ROOT: Path = Path(__file__).resolve().parents[2]
GASKIT: str = sys.argv[1]
FOLDER: Path = Path(sys.argv[2]).resolve()
CONTROL: int = 2

SMALL: str = """
tags: [Wet, Stunned]
attribute_sets: {Stats: {Speed: {base: 10, min: 3}, Mana: 5}}
effects:
  Slow: {duration: 4, modifiers: {attribute: Speed, multiply: 0.5, group: legs}}
  Limp: {duration: 6, modifiers: {attribute: Speed, multiply: 0.75, group: legs}}
  Mud: {duration: 1, grants_tags: Wet, stacking: {}, modifiers: {attribute: Speed, add: -3}}
  Dry: {apply_if: Stunned}
abilities: {Run: {cost: {Mana: 4}, cooldown: 5, steps: {wait: 1}}}
scenario:
  actors: {hero: {sets: Stats, abilities: Run}, orc: {sets: Stats}}
  script:
    - {advance: 1}
    - {activate: Run, actor: hero}
    - {apply: Slow, actor: hero, source: orc}
    - {apply: Limp, actor: hero}
    - {advance: 2}
    - {activate: Run, actor: hero, refused: true}
    - {apply: Mud, actor: hero}
    - {apply: Mud, actor: hero}
    - {apply: Dry, actor: orc, refused: true}
    - {advance: 6}
    - {destroy: orc}
    - {advance: 1}
"""

FORMULAS: str = """
attribute_sets:
  Stats: {Health: {base: 200, max: 150 + 2 * Armour}, Power: 50, Armour: 40, <b>Luck: 3}
effects:
  Hit:
    modifiers: {attribute: Health, add: -(40 + 0.6 * source.Power) * 100 / (100 + target.Armour)}
  Vigour: {duration: 5, modifiers: {attribute: Health, add: 2 * target."<b>Luck"}}
scenario:
  actors: {hero: {sets: Stats}, orc: {sets: Stats}}
  script:
    - {advance: 1}
    - {apply: Vigour, actor: hero}
    - {apply: Hit, actor: hero, source: orc}
    - {advance: 2}
"""

GROUND: str = """
stock: combat
volumes: {Pit: {centre: [-6, 0, 6], radius: 2}}
graphs: {Level: {nodes: {step: {kind: touch, volume: Pit, then: hurt}, hurt: {kind: damage, amount: 1}}}}
templates:
  Arrow: {touch: {radius: 0.1, whom: enemies, max: 1}, triggers: {kind: touch, steps: {damage: 500, to: event.target}}}
  Gust: {duration: 1, touch: {shape: cone, radius: 4, angle: 90}}
abilities:
  Shoot: {steps: {spawn: Arrow, toward: target, speed: 10}}
  Blow: {steps: {spawn: Gust}}
scenario:
  actors:
    hero: {sets: Combat, team: red, at: [-5, 0, 0], facing: [0, 0, -1], radius: 1, abilities: [Shoot, Blow]}
    orc: {sets: Combat, team: blue, at: [6, 0, 0], radius: 1}
  script:
    - {start_level: Level}
    - {advance: 1}
    - {wall: [0, 0, 3], to: [0, 0, 7], thickness: 1}
    - {activate: Shoot, actor: hero, target: orc}
    - {activate: Blow, actor: hero}
    - {advance: 2}
    - {move: [-5, 0, -6], actor: hero}
    - {advance: 1}
    - {expect: orc, matches: State.Dead}
"""


def two_points(other: list[float]) -> str:
    return json.dumps(
        {
            "actors": {"b": {"at": other}, "a": {"at": [0, 0, 0], "team": "red"}},
            "script": [{"expect": "a", "matches": "true"}],
        }
    )


ODD_NAMES: list[str] = [
    "</script><script>hacked=1</script>",
    "<!--<script>",
    "<img src=x onerror=hacked=1>",
    "a\u2028b\u2029c &amp; \\u0041 ${hacked=1}",
    "__proto__",
    "from \u202eright to left \U0001f525 " + "long " * 60 + "end",
]


def crowd(actors: int, seconds: int) -> str:
    """Two teams that fight with the duel's abilities, and cannot fall."""
    return json.dumps(
        {
            "include": str(ROOT / "examples/balance/duel.yaml"),
            "scenario": {
                "fight": {"time_limit": seconds},
                "actors": {
                    f"fighter {index}": {
                        "team": ["red", "blue"][index % 2],
                        "sets": "Combat",
                        "base": {"MaxHealth": 1e6, "Health": 1e6, "CritChance": 0.2},
                        "abilities": ["Bash", "Enrage", "Cleave", "Slash"],
                        "priorities": ["Bash", "Enrage", "Cleave", "Slash"],
                        "pick": "random",
                        "reaction": {"min": 0.1, "max": 0.3},
                    }
                    for index in range(actors)
                },
            },
        }
    )


def marching(actors: int, seconds: int) -> str:
    """Two teams that close in from afar, and shoot the ambush's arrows."""
    return json.dumps(
        {
            "include": str(ROOT / "examples/balance/ambush.yaml"),
            "scenario": {
                "fight": {"time_limit": seconds},
                "actors": {
                    f"fighter {index}": {
                        "team": ["red", "blue"][index % 2],
                        "sets": "Combat",
                        "base": {"MaxHealth": 1e6, "Health": 1e6},
                        "at": [[-1, 1][index % 2] * (60 + index % 7 * 10), 0, index - actors / 2],
                        "radius": 0.5,
                        "abilities": "Volley",
                        "priorities": "Volley",
                        "pick": "nearest",
                    }
                    for index in range(actors)
                },
            },
        }
    )


class Page(unittest.TestCase):
    browser: Chromium

    @classmethod
    def setUpClass(cls) -> None:
        profile = tempfile.TemporaryDirectory(ignore_cleanup_errors=True)
        cls.addClassCleanup(profile.cleanup)
        cls.browser = Chromium(Path(profile.name))
        cls.addClassCleanup(cls.browser.close)

    def tearDown(self) -> None:
        requests = [
            sent["request"]["url"] for sent in self.browser.heard("Network.requestWillBeSent")
        ]
        self.assertEqual([url for url in requests if url != "data:,"], [self.page.as_uri()])
        self.assertEqual(self.browser.heard("Runtime.exceptionThrown"), [])
        logged = [added["entry"] for added in self.browser.heard("Log.entryAdded")]
        self.assertEqual([entry for entry in logged if entry["level"] == "error"], [])

    def write(self, name: str, scenario: str | Path, *options: str) -> None:
        if isinstance(scenario, str):
            (FOLDER / name).write_text(scenario, encoding="utf-8")
            scenario = FOLDER / name
        self.page = FOLDER / f"{self.id().split('.test_')[1][:40]}.html"
        command = [GASKIT, "run", str(scenario), "--quiet", "--report", str(self.page), *options]
        subprocess.run(command, check=True, stdout=subprocess.DEVNULL)

    def show(self, name: str, scenario: str | Path, *options: str) -> None:
        self.write(name, scenario, *options)
        self.browser.open(self.page)

    def text(self, identifier: str) -> str:
        """With one space between words."""
        found = self.browser.evaluate(f"byId('{identifier}').innerText")
        return " ".join(found.split())

    def centre(self, selector: str, words: str = "") -> list[float]:
        point: list[float] = self.browser.evaluate(
            f"""((box) => [box.x + box.width / 2, box.y + box.height / 2])(
                [...document.querySelectorAll({json.dumps(selector)})]
                .find((found) => found.textContent.includes({json.dumps(words)}))
                .getBoundingClientRect())"""
        )
        return point

    def spot(self, lane: str, track: str, seconds: float) -> list[float]:
        """Where a row is at a time. With no track, the lane's heading."""
        point: list[float] = self.browser.evaluate(
            f"""((row) => [pixelOf({{time: {seconds}}}),
                byId('chart').getBoundingClientRect().y + row.top + 9 - byId('lanes').scrollTop])(
                rows.find((row) => row.lane.name === {json.dumps(lane)} &&
                                   (row.track?.name ?? '') === {json.dumps(track)}))"""
        )
        return point

    def colour_at(self, point: list[float]) -> str:
        colour: str = self.browser.evaluate(
            f"""'#' + [...byId('chart').getContext('2d').getImageData({point[0]},
                {point[1]} - byId('chart').getBoundingClientRect().y, 1, 1).data.slice(0, 3)]
                .map((part) => part.toString(16).padStart(2, '0')).join('')"""
        )
        return colour

    def on_map(self, position: list[float]) -> list[float]:
        point: list[float] = self.browser.evaluate(
            f"((box) => plus(pixelAt({position}), [box.x, box.y]))(byId('map').getBoundingClientRect())"
        )
        return point

    def shown_at(self, seconds: float, position: list[float]) -> str:
        """The name of the colour that the map has there, however faintly."""
        name: str = self.browser.evaluate(
            f"""(() => {{
                const order = countWhile(model.entries, (entry) => entry.time <= {seconds});
                moveCursor({{time: {seconds}, order}});
                drawPending();
                const pixel = byId('map').getContext('2d').getImageData(...pixelAt({position}), 1, 1).data;
                const isLike = (colour) => [0, 1, 2].every((part) =>
                    Math.abs(parseInt(colour.trim().substr(1 + 2 * part, 2), 16) - pixel[part]) < 16);
                const names = ['red', 'blue', 'wall', 'tag'];
                return names.find((name) => pixel[3] && isLike(colours[name])) ?? '';
            }})()"""
        )
        return name

    def test_the_map_shows_what_was_where_at_the_cursor(self) -> None:
        self.show("ground.yaml", GROUND)
        self.assertEqual(self.text("map-teams"), "red blue")
        self.assertEqual(self.text("summary").split(" \u00b7 ")[1], "2 actors")
        for seconds, position, colour in [
            (0.5, [-5.2, 0, 0.2], "red"),
            (0.5, [6.2, 0, 0.2], "blue"),
            (0.5, [-5.5, 0, 6.5], "tag"),
            (0.5, [0.2, 0, 5.5], ""),
            (1.5, [0.2, 0, 5.5], "wall"),
            (1.5, [-5.5, 0, -3], "red"),  # The cone, which faces as the hero does.
            (1.5, [-5.5, 0, 2.5], ""),
            (2.5, [-5.5, 0, -3], ""),
            (1.5, [0.05, 0, 0.02], "red"),  # The arrow.
            (1.3, [0.5, 0, 0.02], ""),
            (2.5, [6.6, 0, 0.1], ""),  # The dead are hollow.
            (2.9, [-5.2, 0, -5.8], ""),
            (3.1, [-5.2, 0, -5.8], "red"),
        ]:
            self.assertEqual(self.shown_at(seconds, position), colour, (seconds, position))

    def test_the_map_tells_of_an_actor_and_selects_it(self) -> None:
        self.show("ground.yaml", GROUND)
        self.browser.click(self.spot("hero", "", 1.5))
        self.browser.screenshot(FOLDER / "ground.png")
        self.browser.mouse("mouseMoved", self.on_map([6, 0, 0]))
        self.assertEqual(self.text("tip"), "orc blue at 6, 0, 0 11 from hero")
        self.assertNotIn("Arrow", str(self.browser.evaluate("rows.map((row) => row.lane.name)")))
        self.browser.mouse("mouseMoved", self.on_map([0, 0, 0]))
        self.browser.click(self.on_map([0, 0, 0]))
        self.assertIn("Arrow, red, owned by hero", self.text("tip"))
        self.assertTrue(self.text("inspector").startswith("Arrow"))
        self.assertIn("Arrow", str(self.browser.evaluate("rows.map((row) => row.lane.name)")))

    def test_the_map_zooms_pans_and_grows(self) -> None:
        self.show("ground.yaml", GROUND)
        orc, hero = self.on_map([6, 0, 0]), self.on_map([-5, 0, 0])
        self.browser.mouse("mouseWheel", orc, deltaX=0, deltaY=-200)
        self.assertAlmostEqual(self.on_map([6, 0, 0])[0], orc[0], delta=2)
        self.assertLess(self.on_map([-5, 0, 0])[0], hero[0] - 50)
        self.browser.drag(orc, [orc[0] - 40, orc[1] + 20])
        self.assertAlmostEqual(self.on_map([6, 0, 0])[1], orc[1] + 20, delta=2)
        self.browser.click(self.centre("#map-fit"))
        self.assertEqual(self.on_map([6, 0, 0]), orc)
        self.browser.click(self.centre("#map-large"))
        self.browser.press("0")
        across = self.on_map([6, 0, 0])[0] - self.on_map([-5, 0, 0])[0]
        self.assertGreater(across, 2 * (orc[0] - hero[0]))

    def test_a_2d_game_is_seen_face_on_whether_or_not_it_says_what_is_up(self) -> None:
        for up in ("", "up: z"):
            self.show("flat.yaml", f"{up}\nscenario: {two_points([300, 200, 0])}")
            self.assertLess(self.on_map([300, 200, 0])[1], self.on_map([0, 0, 0])[1] - 100)
            self.assertEqual(self.shown_at(0, [1, 1, 0]), "red")
        self.browser.click(self.centre("#map-flip"))
        self.assertGreater(self.on_map([300, 200, 0])[1], self.on_map([0, 0, 0])[1] + 100)

    def test_a_map_of_one_point_or_of_huge_numbers_is_drawn(self) -> None:
        for far in (0, 3e38):
            self.show("far.yaml", f"scenario: {two_points([far, 0, 0])}")
            self.assertEqual(self.shown_at(0, [0, 0, 0]), "red")

    def test_the_ambush_looks_right(self) -> None:
        self.show("", ROOT / "examples/balance/ambush.yaml")
        self.browser.click(self.spot("knight", "Health", 3.45))
        self.assertEqual(self.text("map-teams"), "castle horde")
        self.browser.screenshot(FOLDER / "ambush.png")
        self.browser.click(self.centre("#map-large"))
        self.browser.press("0")
        self.browser.screenshot(FOLDER / "ambush-large.png")

    def test_a_click_explains_a_value_at_that_time(self) -> None:
        self.show("small.yaml", SMALL)
        self.browser.click(self.spot("hero", "Speed", 3.5))
        self.assertIn(
            "Base 10 Mud \u00d72 add, from hero \u22126 "
            "Slow multiply, from orc, group legs \u00d7 0.5 "
            "Limp multiply, from hero, group legs, does not count: a stronger one is in its group "
            "\u00d7 0.75 At least clamps it 3 Value 3",
            self.text("explanation"),
        )
        self.assertIn("Run (cooldown) until 6.000 s", self.text("inspector"))
        self.assertIn("TAGS Wet until 4.000 s", self.text("inspector"))
        self.browser.screenshot(FOLDER / "explanation.png")
        self.browser.click(self.spot("hero", "Speed", 6.5))
        self.assertIn("legs \u00d7 0.75 At least 3 Value 7.5", self.text("explanation"))
        self.browser.click(self.centre("#inspector tr", "Mana"))
        self.assertIn("Run (cost) 1 time \u22124", self.text("inspector"))
        self.browser.click(self.spot("orc", "", 9.5))
        self.assertIn("DESTROYED at 9.000 s", self.text("inspector"))

    def test_formulas_are_shown_filled_in_and_stay_text(self) -> None:
        self.show("formulas.yaml", FORMULAS)
        self.browser.click(self.spot("hero", "Health", 2))
        self.assertIn("2 \u00d7 <b>Luck 3 = 6", self.text("explanation"))
        self.assertIn("150 + 2 \u00d7 Armour 40 = 230", self.text("explanation"))
        hit = "-(40 + 0.6 \u00d7 Power 50) \u00d7 100 / (100 + Armour 40) = -50"
        self.assertIn(hit, self.text("inspector"))
        self.browser.screenshot(FOLDER / "formulas.png")

    def test_bars_are_drawn_while_things_last(self) -> None:
        self.show("small.yaml", SMALL)
        colours = self.browser.evaluate("colours")
        for track, kind, inside, outside in [
            ("Run", "ability", 1.9, 0.9),
            ("Run", "cooldown", 5.9, 6.1),
            ("Slow", "effect", 4.9, 5.1),
            ("Wet", "tag", 3.95, 2.9),
        ]:
            self.assertEqual(self.colour_at(self.spot("hero", track, inside)), colours[kind])
            self.assertNotEqual(self.colour_at(self.spot("hero", track, outside)), colours[kind])
        self.browser.mouse("mouseMoved", self.spot("hero", "Slow", 2))
        self.assertEqual(self.text("tip"), "Slow 1.000 s to 5.000 s (4 s) from orc expired")

    def test_refusals_give_their_reasons(self) -> None:
        self.show("small.yaml", SMALL)
        reasons = "cooldown: 3 left cost: it needs 4 Mana, and the owner can spend 1"
        self.browser.mouse("mouseMoved", self.spot("hero", "Run", 3))
        self.assertIn(reasons, self.text("tip"))
        self.browser.click(self.centre("#log-tabs button", "Refusals (2)"))
        self.assertEqual(self.text("log-count"), "2 lines")
        self.browser.click(self.centre(".line", "Dry"))
        self.assertIn("apply_if: the target does not meet Stunned", self.text("event"))
        self.browser.press("ArrowLeft")
        self.assertIn(reasons, self.text("event"))
        self.browser.screenshot(FOLDER / "refusal.png")

    def test_the_view_zooms_pans_folds_and_filters(self) -> None:
        self.show("small.yaml", SMALL)
        around = self.spot("hero", "Speed", 4)
        self.browser.mouse("mouseWheel", around, deltaX=0, deltaY=-400, modifiers=CONTROL)
        start, end = self.browser.evaluate("[view.from, view.to]")
        self.assertLess(end - start, 4)
        self.assertAlmostEqual(self.spot("hero", "Speed", 4)[0], around[0], delta=4)
        self.browser.drag(around, [around[0] + 100, around[1]])
        self.assertAlmostEqual(self.spot("hero", "Speed", 4)[0], around[0] + 100, delta=4)
        self.browser.press("0")
        self.assertEqual(self.browser.evaluate("[view.from, view.to]"), [0, 10])
        self.browser.click([40, self.spot("hero", "", 0)[1]])
        names = "rows.map((row) => (row.track ?? row.lane).name)"
        self.assertEqual(self.browser.evaluate(names), ["hero", "orc", "Dry"])
        self.browser.click(self.centre("#row-filter"))
        self.browser.type("SLO")
        self.assertEqual(self.browser.evaluate(names), ["hero", "Slow"])

    def test_names_stay_text(self) -> None:
        content = {
            "tags": ODD_NAMES,
            "attribute_sets": {"Stats": {name: 1 for name in ODD_NAMES}},
            "effects": {
                name: {
                    "duration": 1,
                    "grants_tags": name,
                    "modifiers": {"attribute": name, "add": 1},
                }
                for name in ODD_NAMES
            },
            "scenario": {
                "actors": {
                    name: {"sets": "Stats", "team": name, "at": [index, 0, index]}
                    for index, name in enumerate(ODD_NAMES)
                },
                "script": [{"apply": name, "actor": name} for name in ODD_NAMES]
                + [{"advance": 2}, {"expect": ODD_NAMES[0], "matches": "true"}],
            },
        }
        self.show(os.fsdecode(b"\"'<b>&\xff.json"), json.dumps(content))
        self.assertEqual(self.browser.evaluate("document.title"), "\"'<b>&\ufffd.json, seed 0")
        for name in ODD_NAMES:
            self.browser.mouse("mouseMoved", self.spot(name, name, 0.5))
            self.browser.click(self.spot(name, name, 0.5))
            heading = self.browser.evaluate("document.querySelector('h2').textContent")
            self.assertEqual(heading, name)
            for part in ("tip", "explanation"):
                self.assertIn(name, self.browser.evaluate(f"byId('{part}').textContent"))
        for index, name in enumerate(ODD_NAMES):
            self.browser.mouse("mouseMoved", self.on_map([index, 0, index]))
            self.assertEqual(self.browser.evaluate("byId('tip').textContent").count(name), 2)
            self.assertIn(name, self.browser.evaluate("byId('map-teams').textContent"))
        self.assertEqual(self.browser.evaluate("typeof hacked"), "undefined")
        made = self.browser.evaluate("document.querySelectorAll('script, img').length")
        self.assertEqual(made, 2)
        self.browser.screenshot(FOLDER / "names.png")

    def test_a_fight_in_turns_is_laid_out_in_order(self) -> None:
        self.show(
            "turns.yaml",
            "clocks: Turn\neffects: {Hex: {clock: Turn, duration: 1}}\n"
            "scenario: {actors: {a: }, script: [{apply: Hex}, {advance: 1, clock: Turn}]}",
        )
        self.assertEqual(self.browser.evaluate("[view.axis, view.to]"), ["order", 3])
        self.browser.click(self.centre(".line", "gets Hex"))
        self.assertIn("EFFECTS Hex", self.text("inspector"))
        self.browser.press("ArrowRight")
        self.assertNotIn("EFFECTS", self.text("inspector"))

    def test_a_report_that_starts_from_a_save_has_what_was_held(self) -> None:
        save = str(FOLDER / "small.gsave")
        self.write("small.yaml", SMALL[: SMALL.index("    - {advance: 6}")], "--save", save)
        later = SMALL[: SMALL.index("    - ")] + "    - {advance: 5}"
        self.show("later.yaml", later, "--load", save)
        self.assertEqual(self.browser.evaluate("[view.from, view.to]"), [3, 8])
        self.browser.click(self.spot("hero", "Speed", 3.5))
        self.assertIn("Slow from orc until 5.000 s TAGS Wet until 4.000 s", self.text("inspector"))

    def test_a_value_that_was_never_explained_says_so(self) -> None:
        self.show("small.yaml", SMALL, "--sync-test")
        self.browser.click(self.spot("hero", "Speed", 6.5))
        self.assertIn("Speed IS 7.5 That value came and went", self.text("inspector"))

    def test_a_narrow_window_needs_no_sideways_scrolling(self) -> None:
        self.show("", ROOT / "examples/balance/raid.yaml")
        self.addCleanup(self.browser.resize, 1440, 900)
        self.browser.resize(700, 900)
        self.browser.press("0")
        self.assertLessEqual(self.browser.evaluate("document.body.scrollWidth"), 700)
        self.browser.screenshot(FOLDER / "narrow.png")

    def test_an_empty_report_opens(self) -> None:
        self.show("empty.yaml", "scenario: {}")
        self.browser.click(self.centre("#chart"))
        self.browser.press("+")
        self.assertTrue(self.browser.evaluate("byId('map-panel').hidden"))
        self.assertEqual(self.text("summary"), "0 s \u00b7 0 actors \u00b7 0 events")

    def test_the_duel_looks_right_by_day_and_by_night(self) -> None:
        self.show("", ROOT / "examples/balance/duel.yaml", "--seed", "7")
        self.assertRegex(self.text("outcome"), "won by (knight|mage)$")
        self.browser.click(self.spot("knight", "Power", 12))
        self.browser.screenshot(FOLDER / "duel.png")
        by_day = self.colour_at(self.spot("knight", "Fury", 15))
        night = [{"name": "prefers-color-scheme", "value": "dark"}]
        self.browser.call("Emulation.setEmulatedMedia", features=night)
        self.addCleanup(self.browser.call, "Emulation.setEmulatedMedia", features=[])
        self.browser.press("+")
        self.browser.screenshot(FOLDER / "duel-dark.png")
        self.assertNotEqual(self.colour_at(self.spot("knight", "Fury", 15)), by_day)

    def measure(self, name: str) -> None:
        """Each time runs from the action until its frame has been drawn."""

        def milliseconds(action: Callable[[], object], repeats: int) -> str:
            times: list[float] = []
            for _ in range(repeats):
                start = time.perf_counter()
                action()
                times.append(1000 * (time.perf_counter() - start))
            return f"{statistics.median(times):.0f} ms"

        load = milliseconds(lambda: self.browser.open(self.page), 3)
        events = self.browser.evaluate("model.entries.length")
        self.assertGreater(events, 100_000)
        self.assertLess(self.browser.evaluate("document.querySelectorAll('*').length"), 1000)
        actions = {
            "cursor": "moveCursor(momentAt(300 + Math.random() * 700))",
            "zoom": "zoom(view.from ? 0.01 : 3, model.end.time / 2)",
            "search": "byId('log-search').value = 'fighter 1'; filterLog()",
        }
        flush = "drawPending(); byId('chart').getContext('2d').getImageData(0, 0, 1, 1).width"
        figures = [
            f"{what} {milliseconds(lambda: self.browser.evaluate(f'{script}; {flush}'), 15)}"
            for what, script in actions.items()
        ]
        size = self.page.stat().st_size / 1e6
        print(f"\n{name}: {events:,} events, {size:.1f} MB, load {load}, {', '.join(figures)}")
        self.browser.evaluate("byId('log-list').scrollTop = 1e9; drawLog()")
        self.assertIn(self.browser.evaluate("logEntries.at(-1).text"), self.text("log-lines"))
        self.browser.press("0")
        self.browser.screenshot(FOLDER / f"{name}.png")

    def test_a_long_fight_stays_usable(self) -> None:
        self.write("long.json", crowd(2, 7200))
        self.measure("long")

    def test_a_crowd_on_the_move_stays_usable(self) -> None:
        self.write("marching.json", marching(40, 85))
        self.measure("marching")

    def test_a_crowded_fight_stays_usable(self) -> None:
        self.write("crowded.json", crowd(200, 68))
        self.measure("crowded")


if __name__ == "__main__":
    FOLDER.mkdir(parents=True, exist_ok=True)
    unittest.main(argv=sys.argv[:1] + sys.argv[3:])
