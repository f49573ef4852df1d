"""Every call, through the Python wrapper: what it does to the samples, and what it makes of bad arguments.

`cargo xtask capi` runs these.
"""

import ctypes as c
import json
import math
import os
import re
import struct
import subprocess
import threading
import wave
from array import array
from pathlib import Path

import foley
import pytest
from foley import NoticeKind, Result
from foley._native import RawVector, _library

ROOT = Path(__file__).parents[3]
HEADER = (ROOT / "crates/foley-capi/include/foley.h").read_text()
DEMO = str(ROOT / "fixtures/demo")
RIGHT = foley.Play(is_placed=True, position=(1, 0, 0))


@pytest.fixture(scope="session")
def project(tmp_path_factory):
    """`hum` is a steady half in 3D, which the parameter `x` can turn down and the label `off` silence."""
    folder = tmp_path_factory.mktemp("project")
    gain = {"parameter": "x", "points": [[0, 1], [1, 0]]}
    clip = {"layers": [{"sound": "dc", "loop": True, "gain": gain}], "gain": {"parameter": "mode", "points": [[0, 1], [1, 0]]}}
    entries = [{"event": "hum", "loop": True, "variants": [{"event": "hum"}]}, {"event": "step", "when": ["walking"], "variants": [{"sound": "dc"}]}]
    files = {
        "foley.json": {
            "format": 2,
            "parameters": [{"name": "x"}, {"name": "mode", "labels": ["on", "off"]}],
            "buses": [{"name": "world", "sends": [{"to": "aux", "gain": 0}], "effects": [{"type": "delay", "wet": 0}]}, {"name": "aux"}],
            "snapshots": [{"name": "hush", "buses": {"world": {"volume": 0}}}],
        },
        "events/hum.json": {"bus": "world", "is3D": True, "distanceMax": 30, "cone": {"inner": 90, "outer": 180, "outerGain": 0}, "clip": clip},
        "events/feed.json": {"clip": {"live": "feed"}},
        "profiles/hero.json": {"entries": entries},
        "profiles/ghost.json": {"entries": entries[:1]},
    }
    for name, tree in files.items():
        (folder / name).parent.mkdir(exist_ok=True)
        (folder / name).write_text(json.dumps(tree))
    (folder / "sounds").mkdir()
    with wave.open(str(folder / "sounds/dc.wav"), "wb") as file:
        file.setparams((1, 2, 48_000, 0, "NONE", ""))
        file.writeframes(struct.pack("<h", 16_384) * 48_000)
    return folder


class Game:
    def __init__(self, audio):
        self.audio, self.renderer, self.notices = audio, audio.take_renderer(), []

    def play(self, seconds=0.3):
        """The last left and right sample, in hundredths."""
        samples = array("f", [0] * 1600)
        for _ in range(round(60 * seconds)):
            self.notices += map(self.audio.notice, range(self.audio.update()))
            self.renderer.render(samples)
        return [round(100 * sample) for sample in samples[-2:]]

    def told(self, kind):
        return [notice for notice in self.notices if notice.kind == kind]


@pytest.fixture
def start():
    games = []

    def start(folder, **config):
        games.append(Game(foley.open(str(folder), foley.Config(output="offline", **config))))
        return games[-1]

    yield start
    for game in games:
        game.audio.close()
        game.renderer.close()


@pytest.fixture
def game(start, project):
    return start(project)


def instance(audio):
    return audio.play("hum", RIGHT)


def emitter(audio):
    return audio.add_emitter("hum", foley.Emit(position=(1, 0, 0)))


def saved_emitter(audio):
    return audio.add_saved_emitter('{ "event": "hum" }', (1, 0, 0))


def rig(audio):
    own = audio.add_rig("hero", "Zoë")
    audio.set_rig_position(own, (1, 0, 0))
    audio.start_loop(own, "hum", foley.Request(is_placed=False))
    return own


def rig_play(audio):
    own = audio.add_rig("hero", None)
    audio.play_on_rig(own, "hum", RIGHT)
    return own


def anchor(audio):
    own = audio.add_anchor((1, 0, 0))
    audio.play("hum", foley.Play(parent=own))
    return own


def trigger(audio):
    own = audio.add_trigger('{ "rules": [{ "start": "on", "stop": "off", "event": "hum" }] }', (1, 0, 0))
    audio.send(own, "on")
    return own


SILENT, LEFT, HALF = [0, 0], [50, 0], [0, 25]
CELL = '{ "box": [[0.5, -1, -1], [2, 1, 1]], "wallDb": -60 }'
CHANGES = [
    (instance, "stop", (...,), SILENT),
    (instance, "fade_out", (..., 0.1), SILENT),
    (instance, "pause", (..., 0), SILENT),
    (instance, "set_volume", (..., 0.5, 0.1), HALF),
    (instance, "set_position", (..., (-1, 0, 0)), LEFT),
    (instance, "set_direction", (..., (1, 0, 0)), SILENT),
    (instance, "set_occlusion", (..., 1, 0), [0, 13]),
    (instance, "set_obstruction", (..., 1, 0), HALF),
    (instance, "set_instance_parameter", (..., "x", 0.5), HALF),
    (instance, "set_instance_label", (..., "mode", "off"), SILENT),
    (instance, "set_parameter", ("x", 0.5), HALF),
    (instance, "set_label", ("mode", "off"), SILENT),
    (instance, "set_bus_volume", ("world", 0.5, 0), HALF),
    (instance, "set_player_volume", ("world", 0.5), HALF),
    (instance, "set_bus_send", ("world", "aux", 0.5, 0), [0, 75]),
    (instance, "set_bus_effect", ("world", "delay", "dry", 0.5, 0), HALF),
    (instance, "set_bus_muted", ("world", True), SILENT),
    (instance, "set_bus_soloed", ("aux", True), SILENT),
    (instance, "set_bus_paused", ("world", True, 0), SILENT),
    (instance, "stop_bus", ("world", -1), SILENT),
    (instance, "remove_bus", ("world",), SILENT),
    (instance, "set_snapshot", ("hush", 1, 0), SILENT),
    (instance, "set_listening", ("mono",), [35, 35]),
    (instance, "set_listener", (0, foley.Listener(forward=(0, 0, 1))), LEFT),
    (instance, "set_listener", (0, foley.Listener(has_camera=True, camera=(9, 0, 0))), LEFT),
    (instance, "set_room", ("cell", CELL), SILENT),
    (emitter, "remove_emitter", (...,), SILENT),
    (emitter, "stop_emitter", (...,), SILENT),
    (saved_emitter, "fade_out_emitter", (..., 0.1), SILENT),
    (emitter, "set_emitter_position", (..., (-1, 0, 0)), LEFT),
    (emitter, "set_emitter_direction", (..., (1, 0, 0)), SILENT),
    (emitter, "set_emitter_volume", (..., 0.5, 0), HALF),
    (emitter, "set_emitter_shape", (..., '{ "sphere": 4 }'), [35, 35]),
    (emitter, "set_emitter_parameter", (..., "x", 0.5), HALF),
    (emitter, "set_emitter_label", (..., "mode", "off"), SILENT),
    (rig, "remove_rig", (...,), SILENT),
    (rig, "stop_loop", (..., "hum"), SILENT),
    (rig, "set_rig_position", (..., (-1, 0, 0)), LEFT),
    (rig, "set_rig_parameter", (..., "x", 0.5), HALF),
    (rig_play, "set_rig_label", (..., "mode", "off"), SILENT),
    (anchor, "set_anchor_position", (..., (-1, 0, 0)), LEFT),
    (trigger, "send", (..., "off"), SILENT),
    (trigger, "set_trigger_position", (..., (-1, 0, 0)), LEFT),
    (trigger, "remove_trigger", (...,), SILENT),
]


@pytest.mark.parametrize("make, call, arguments, expected", CHANGES)
def test_a_change_is_heard(game, make, call, arguments, expected):
    handle = make(game.audio)
    assert game.play() == [0, 50]
    assert getattr(game.audio, call)(*(handle if it is ... else it for it in arguments)), foley.message()
    assert game.play(0.5) == expected


def test_an_instance_is_followed_from_its_start_until_its_handle_goes_stale(game):
    audio = game.audio
    audio.schedule(4800)
    sound = audio.play("dc", foley.Play(loops=True, is_metered=True, offset=0.25))
    game.play(0.2)
    assert [(it.subject, it.frame) for it in game.told(NoticeKind.STARTED)] == [(sound, 4800)]
    assert audio.status(sound).position == pytest.approx(0.35, abs=0.01) and audio.level(sound) > 0.2
    assert (audio.meter("master").peak, audio.stats().voices, audio.heard()) == (0.5, 1, 9600) and audio.now() >= 9600
    assert audio.pause(sound, 0) and game.play() == SILENT and audio.status(sound).is_paused
    assert audio.resume(sound, 0) and audio.seek(sound, 0) and audio.set_pitch(sound, 2, 0) and audio.finish(sound)
    game.play(0.4)
    assert audio.is_alive(sound)
    game.play(0.3)
    assert [(it.subject, it.name) for it in game.told(NoticeKind.ENDED)] == [(sound, "finished")]
    assert audio.is_alive(sound) is False and not audio.stop(sound) and audio.status(sound) is None


def test_a_rig_follows_its_state_its_profile_and_its_switch(game):
    audio, hero = game.audio, game.audio.add_rig("hero", None)
    assert not audio.post(hero, "step") and audio.post(hero, "step", foley.Request(state="walking", volume=0.5))
    assert game.play() == [25, 25]
    assert audio.set_rig_state(hero, " walking, ") and audio.post(hero, "step.left")
    assert not audio.post(hero, "step.left", foley.Request(is_exact=True))
    assert audio.set_rig_enabled(hero, False) and not audio.post(hero, "step")
    assert audio.set_rig_enabled(hero, True) and audio.set_rig_profile(hero, "ghost") and not audio.post(hero, "step")
    assert audio.set_rig_socket(hero, audio.add_anchor((-1, 0, 0))) and audio.start_loop(hero, "hum")
    assert game.play(1.5) == LEFT and audio.finish_loop(hero, "hum") and game.play(1) == SILENT


def test_rooms_and_portals(game):
    audio = game.audio
    instance(audio)
    audio.set_room("cell", CELL)
    audio.set_portal("door", '{ "between": ["cell", "outdoors"], "position": [0.5, 0, 0] }')
    assert audio.room_at((1, 0, 0)) == "cell" and game.play()[1] > 40
    assert audio.set_portal_open("door", 0) and game.play() == SILENT
    assert audio.remove_portal("door") and not audio.set_portal_open("door", 1)
    assert audio.remove_room("cell") and game.play() == [0, 50]


def test_samples_go_in_and_come_out(game):
    audio, taken, bands = game.audio, array("f", [0] * 96_000), array("f", [0] * 8)
    assert audio.add_bus('{ "name": "chat", "volume": 0.5 }')
    with audio.open_live("voice", 24_000, 1, False, 0.2) as writer, audio.open_tap("chat") as tap, audio.open_analyzer("chat") as analyzer:
        audio.play("feed", foley.Play(live="voice", bus="chat"))
        assert writer.push(array("f", [0.5] * 7200)) == 7200 and writer.buffered() == pytest.approx(0.3, abs=0.01)
        assert game.play(0.2) == [25, 25]
        frames = tap.read(taken)
        assert frames >= 9600 and taken[2 * 9000] == pytest.approx(0.25, abs=1e-3)
        assert analyzer.spectrum(bands) and max(bands) < -60 and analyzer.loudness().true_peak > -12.1
        assert audio.close_live("voice") and game.play() == SILENT


def test_many_threads_share_a_submitter(game):
    audio, posts = game.audio, []
    hum, x = audio.load("hum"), audio.parameter_id("x")
    with audio.open_submitter() as submitter:
        def post():
            own = submitter.register("critical")
            submitter.set_position(own, (1, 0, 0))
            posts.append((own, submitter.post(own, hum, foley.Cue(volume=0.125))))

        threads = [threading.Thread(target=post) for _ in range(8)]
        [thread.start() for thread in threads]
        [thread.join() for thread in threads]
        assert game.play() == [0, 50]
        assert submitter.set_global_parameter(x, 0.5) and game.play() == HALF and audio.parameter("x") == 0.5
        assert all(submitter.stop(playing, 0) for _, playing in posts[:4])
        assert all(submitter.set_parameter(own, x, 1) for own, _ in posts[4:]) and game.play() == SILENT
        assert submitter.unregister(posts[0][0])


def test_music_is_followed_and_saved(start):
    game = start(DEMO)
    audio, music = game.audio, game.audio.play("suite")
    audio.notify_ahead(music, 0.2)
    game.play(3)
    place, saved = audio.music(music), audio.save_music(music)
    assert place.piece == "explore" and place.bpm > 0 and audio.next_beat(music, True) >= audio.next_beat(music, False) > audio.now()
    assert game.told(NoticeKind.BEAT)[-1].frame in [it.frame for it in game.told(NoticeKind.BEAT_AHEAD)]
    assert not audio.stinger(music, "no such")
    again = audio.play("suite", foley.Play(restore=saved))
    game.play(0.05)
    assert audio.music(again).beat == pytest.approx(place.beat, abs=0.1)


def test_dialogue_has_captions_in_its_own_language(start):
    game = start(DEMO)
    audio, fresh = game.audio, game.audio.save_said()
    assert sorted(audio.languages().split()) == ["de", "en"]
    assert audio.set_caption_language("de")
    speech = audio.say("gate")
    game.play(1)
    assert audio.is_speaking() and audio.pause_speech(speech) and audio.resume_speech(speech) and audio.skip_line(speech)
    game.play(1)
    assert audio.stop_speech(speech) and audio.save_said() != fresh
    game.play()
    assert [(it.subject, it.name) for it in game.told(NoticeKind.SAID)] == [(speech, "stopped")]
    assert audio.restore_said(fresh) and audio.save_said() == fresh
    assert game.told(NoticeKind.CAPTION)[1].text == "Wer ist da?"
    assert audio.set_caption_language(None) and audio.set_language("en") and audio.say("gate")
    game.notices.clear()
    game.play(1.5)
    assert game.told(NoticeKind.CAPTION)[1].text == "Who goes there?" and audio.stop_all_speech() and not audio.is_speaking()


def test_banks_and_sounds_load_from_paths_and_from_bytes(project, tmp_path):
    subprocess.run([os.environ["FOLEY_COMMAND"], "bank", project, "--output", tmp_path], check=True, capture_output=True)
    main = tmp_path / "Main.bank"
    with foley.open_init_bank((tmp_path / "Init.bank").read_bytes(), foley.Config(output="offline")) as audio:
        game = Game(audio)
        loads = [(audio.load_bank, str(main)), (audio.load_bank_bytes, main.read_bytes())]
        for load, bank in loads + [(audio.start_loading_bank, str(main)), (audio.start_loading_bank_bytes, main.read_bytes())]:
            assert not instance(audio) and load(bank)
            game.play(0.05)
            assert instance(audio) and game.play() == [0, 50] and audio.is_loaded("hum") and audio.length("hum") == math.inf
            assert audio.stop_bus("master", 0) and audio.unload_bank("Main")
        assert [it.text for it in game.told(NoticeKind.LOADED)] == ["", ""]
        assert audio.add_sound("mine", (project / "sounds/dc.wav").read_bytes()) and audio.length("mine") == 1
        assert 0 <= audio.load_progress(audio.start_loading("mine")) <= 1
        game.renderer.close()


def test_a_renderer_converts_and_a_trace_tells_why(game):
    assert game.audio.set_tracing(True) and game.renderer.prepare(44_100, 1) and instance(game.audio)
    assert game.play() == [25, 25]
    assert json.loads(game.audio.take_trace().splitlines()[0])["type"] == "play"
    assert game.audio.output_stats() is None and game.audio.problems() == ""


def test_a_mistake_raises_with_its_cause(game, tmp_path):
    audio = game.audio
    cases = [
        (lambda: foley.open(str(tmp_path)), Result.INVALID, "foley.json"),
        (lambda: foley.open_init_bank(b"junk"), Result.INVALID, "the init bank"),
        (lambda: foley.open(DEMO, foley.Config(rate=3)), Result.BAD_ARGUMENT, "sample rate"),
        (lambda: audio.set_listening("earbuds"), Result.BAD_ARGUMENT, '"earbuds" is not one of'),
        (lambda: audio.set_room("cell", '{ "box": 3 }'), Result.INVALID, "box"),
        (lambda: audio.add_rig("heor", None), Result.INVALID, "hero"),
        (lambda: audio.play(None), Result.NULL, "null"),
        (lambda: audio.take_renderer(), Result.ABSENT, "no such value"),
        (lambda: foley.Engine(game.renderer.handle).update(), Result.BAD_HANDLE, "kind"),
    ]
    for call, result, cause in cases:
        with pytest.raises(foley.Error, match=cause) as raised:
            call()
        assert raised.value.result == result


def test_a_handle_of_another_engine_or_another_kind_is_stale(start, project):
    one, other = start(project), start(project)
    own, others = instance(one.audio), instance(other.audio)
    assert not one.audio.stop(others) and not one.audio.remove_emitter(own) and not one.audio.stop(0)
    assert one.play() == other.play() == [0, 50]


def test_a_call_from_within_an_occluder_finds_the_engine_busy(game):
    results = []
    game.audio.add_emitter("hum", foley.Emit(position=(1, 0, 0), is_acoustic=True))
    for _ in range(3):
        game.audio.update_with(lambda *_: results.append(_library.foley_close(c.c_uint64(game.audio.handle))) or 0)
    assert set(results) == {Result.BUSY}


def test_a_struct_may_be_larger_than_the_library_knows_but_not_smaller(game):
    known = c.sizeof(foley.Stats.RAW)
    for size, expected in [(0, Result.BAD_ARGUMENT), (known - 1, Result.BAD_ARGUMENT), (known + 16, Result.OK)]:
        memory = c.create_string_buffer(struct.pack("I", size) + b"\xff" * (known + 12), known + 16)
        assert _library.foley_stats(c.c_uint64(game.audio.handle), memory) == expected
        assert memory.raw[known:] == b"\xff" * 16 and struct.unpack_from("II", memory) == (size, 2**32 - 1 if expected else 48_000)


FUNCTIONS = [(name, [re.sub(r"\w+$", "", it).strip() for it in parameters.split(", ")]) for name, parameters in re.findall(r"^FoleyResult (\w+)\((.*)\);", HEADER, re.MULTILINE)]


@pytest.mark.parametrize("name, kinds", FUNCTIONS, ids=[name for name, _ in FUNCTIONS])
def test_nulls_wrong_handles_bad_text_and_wild_numbers_give_codes(game, name, kinds):
    audio, room = game.audio, c.create_string_buffer(256)
    objects = [audio.open_live("it", 48_000, 1, False, 0), audio.open_tap("master"), audio.open_analyzer("master"), audio.open_submitter()]
    live = {f"Foley{type(it).__name__}": it.handle for it in [audio, game.renderer, *objects]}
    live |= {"FoleyInstance": instance(audio), "FoleyRig": rig(audio), "FoleyEmitter": emitter(audio), "FoleyTrigger": trigger(audio), "FoleyAnchor": anchor(audio)}

    def call(handle, text, number, pointer):
        def argument(kind):
            if kind.endswith("*") or kind == "FoleyOccluder":
                return pointer if kind.endswith("*") and not kind.startswith(("float", "const float", "const uint8")) else None
            plain = {"FoleyText": text, "FoleyVector": RawVector(number, 0, 0), "float": c.c_float(number), "double": c.c_double(number), "bool": c.c_bool(True)}
            return plain[kind] if kind in plain else c.c_uint64(handle(kind)) if kind.startswith("Foley") else getattr(c, f"c_{kind[:-2]}")(-1)

        c.memset(room, 0, len(room))
        result = getattr(_library, name)(*map(argument, kinds))
        assert result != Result.PANIC and (result == Result.OK or foley.message()), foley.message()
        return result

    if kinds[0] in live or kinds[0] == "FoleyMicrophone":
        for wrong in [0, 1, 2**64 - 1, audio.handle + 2**16]:
            assert call(lambda _, wrong=wrong: wrong, b"x", 0, room) < 0
    if not name.endswith("close"):
        results = [call(lambda kind: live.get(kind, 0), b"\xff\xfe", 0, room), call(lambda kind: live.get(kind, 0), None, 0, None)]
        assert "FoleyText" not in kinds or results[0] != Result.OK
        for number in [math.nan, math.inf, -1e300]:
            for text in [b"", b"hum", b"world", b"x"] if "open_micro" not in name else []:
                call(lambda kind: live.get(kind, 0), text, number, None)
    assert all(math.isfinite(level) for level in game.play(0.05))
    [it.close() for it in objects]
