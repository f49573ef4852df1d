"""The scene of main.rs, from Python."""

import sys
from array import array
from typing import BinaryIO

import foley


def update(audio: foley.Engine, score: foley.Instance) -> None:
    for index in range(audio.update_with(lambda listener, _: float(listener[0] > 2)) or 0):
        match audio.notice(index):
            case foley.Notice(kind=foley.NoticeKind.CAPTION) as notice:
                print(f"{notice.frame}: {notice.name}: {notice.text}")
            case foley.Notice(kind=foley.NoticeKind.ENDED) as notice if notice.subject == score:
                print(f"{notice.frame}: the score ends")


def play(audio: foley.Engine, file: BinaryIO) -> None:
    audio.set_room("hall", '{ "box": [[6, -2, -14], [22, 5, 4]], "reverb": "hall", "tone": "hall_tone" }')
    audio.set_portal("door", '{ "between": ["outdoors", "hall"], "position": [6, 0, -4] }')
    audio.add_emitter("river", foley.Emit(shape='{ "line": [[-6, 0, 60], [-3, 0, -60]] }'))
    audio.add_emitter("campfire", foley.Emit(position=(2, 0, -1), is_acoustic=True))
    hero, score = audio.add_rig("player", None), audio.play("score", foley.Play(volume=0.5))
    assert hero and score, foley.message()
    audio.set_rig_state(hero, "walking")
    audio.say("gate")
    buzz, samples = array("f", (index % 100 / 4096 for index in range(800))), array("f", [0] * 1600)
    with (
        audio.take_renderer() as renderer,
        audio.open_live("chat", 48_000, 1, True, 0) as chat,
        audio.open_submitter() as submitter,
    ):
        audio.play("chat", foley.Play(is_placed=True, position=(1, 0, 1)))
        impact, barrel = audio.load("impact"), submitter.register(None)
        assert impact is not None and barrel is not None, foley.message()
        for frame in range(360):
            position = (frame / 32, 0, -4)
            audio.set_listener(0, foley.Listener(position=position, forward=(1, 0, 0)))
            audio.set_portal_open("door", frame % 128 / 128)
            step = foley.Request(surface="snow", is_placed=True, position=position)
            if frame % 60 < 2 and not audio.post(hero, "player.footstep", step):
                print(f"refused in frame {frame}")
            if frame == 100:
                audio.set_label("mood", "fight")
                audio.set_bus_volume("ambient", 0.25, 0.5)
                submitter.post(barrel, impact, foley.Cue(category="impact", is_placed=True, position=(9, 0, -8)))
            elif frame == 300:
                audio.fade_out(score, 0.25)
            chat.push(buzz)
            update(audio, score)
            renderer.render(samples)
            samples.tofile(file)


def main(project: str, output: str) -> None:
    config = foley.Config(seed=7, output="offline", listening="headphones", language="de")
    with foley.open(project, config) as audio, open(output, "wb") as file:
        play(audio, file)


if __name__ == "__main__":
    main(*sys.argv[1:])
