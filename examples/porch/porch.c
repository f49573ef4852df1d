// The scene of main.rs, from C.

#include <foley.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

enum { FRAMES = 360, BLOCK = 800 };

static void need(FoleyResult result) {
    if (result != FOLEY_RESULT_OK) {
        (void)fprintf(stderr, "%s\n", foley_message());
        exit(EXIT_FAILURE);
    }
}

static float occlusion(FoleyVector listener, FoleyVector source, void *user) {
    (void)source;
    (void)user;
    return listener.x > 2 ? 1 : 0;
}

static void build_world(FoleyEngine audio) {
    need(foley_set_room(audio, "hall", "{ \"box\": [[6, -2, -14], [22, 5, 4]], \"reverb\": \"hall\", \"tone\": \"hall_tone\" }"));
    need(foley_set_portal(audio, "door", "{ \"between\": [\"outdoors\", \"hall\"], \"position\": [6, 0, -4] }"));
    FoleyEmitter emitter = 0;
    FoleyEmit river = FOLEY_EMIT_INIT;
    river.shape = "{ \"line\": [[-6, 0, 60], [-3, 0, -60]] }";
    need(foley_add_emitter(audio, "river", &river, &emitter));
    FoleyEmit fire = FOLEY_EMIT_INIT;
    fire.position = (FoleyVector){2, 0, -1};
    fire.is_acoustic = true;
    need(foley_add_emitter(audio, "campfire", &fire, &emitter));
}

static void update(FoleyEngine audio, FoleyInstance score) {
    uint32_t count = 0;
    need(foley_update_with(audio, occlusion, NULL, &count));
    for (uint32_t index = 0; index < count; index++) {
        FoleyNotice notice = {.size = sizeof notice};
        need(foley_notice(audio, index, &notice));
        if (notice.kind == FOLEY_NOTICE_KIND_CAPTION) {
            printf("%" PRIu64 ": %s: %s\n", notice.frame, notice.name, notice.text);
        } else if (notice.kind == FOLEY_NOTICE_KIND_ENDED && notice.subject == score) {
            printf("%" PRIu64 ": the score ends\n", notice.frame);
        }
    }
}

int main(int count, char **arguments) {
    FILE *file = count == 3 ? fopen(arguments[2], "wb") : NULL;
    if (!file) {
        (void)fprintf(stderr, "usage: porch PROJECT OUTPUT\n");
        return EXIT_FAILURE;
    }
    FoleyConfig config = {.size = sizeof config, .seed = 7, .output = "offline", .listening = "headphones", .language = "de"};
    FoleyEngine audio = 0;
    FoleyRenderer renderer = 0;
    need(foley_open(arguments[1], &config, &audio));
    need(foley_take_renderer(audio, &renderer));
    build_world(audio);

    FoleyRig hero = 0;
    need(foley_add_rig(audio, "player", NULL, &hero));
    need(foley_set_rig_state(audio, hero, "walking"));
    FoleyInstance score = 0;
    FoleyPlay softly = FOLEY_PLAY_INIT;
    softly.volume = 0.5F;
    need(foley_play(audio, "score", &softly, &score));
    need(foley_say(audio, "gate", NULL, NULL));
    FoleyWriter chat = 0;
    need(foley_open_live(audio, "chat", 48000, 1, true, 0, &chat));
    FoleyPlay behind = FOLEY_PLAY_INIT;
    behind.is_placed = true;
    behind.position = (FoleyVector){1, 0, 1};
    need(foley_play(audio, "chat", &behind, NULL));
    uint32_t impact = 0;
    FoleySubmitter submitter = 0;
    uint64_t barrel = 0;
    need(foley_load(audio, "impact", &impact));
    need(foley_open_submitter(audio, &submitter));
    need(foley_submitter_register(submitter, NULL, &barrel));

    float buzz[BLOCK];
    for (int index = 0; index < BLOCK; index++) {
        buzz[index] = (float)(index % 100) / 4096;
    }
    for (int frame = 0; frame < FRAMES; frame++) {
        FoleyListener listener = {.size = sizeof listener, .position = {frame / 32.0, 0, -4}, .forward = {1, 0, 0}};
        need(foley_set_listener(audio, 0, &listener));
        need(foley_set_portal_open(audio, "door", (float)(frame % 128) / 128));
        FoleyRequest step = FOLEY_REQUEST_INIT;
        step.surface = "snow";
        step.is_placed = true;
        step.position = listener.position;
        if (frame % 60 < 2 && foley_post(audio, hero, "player.footstep", &step, NULL) != FOLEY_RESULT_OK) {
            printf("refused in frame %d\n", frame);
        }
        if (frame == 100) {
            FoleyCue cue = {.size = sizeof cue, .volume = 1, .is_placed = true, .position = {9, 0, -8}, .category = "impact"};
            need(foley_set_label(audio, "mood", "fight"));
            need(foley_set_bus_volume(audio, "ambient", 0.25F, 0.5));
            need(foley_submitter_post(submitter, barrel, impact, &cue, NULL));
        } else if (frame == 300) {
            need(foley_fade_out(audio, score, 0.25));
        }
        need(foley_writer_push(chat, buzz, BLOCK, NULL));
        update(audio, score);
        // A game with a mixer of its own makes this call from that mixer's callback.
        float samples[2 * BLOCK];
        need(foley_renderer_render(renderer, samples, sizeof samples / sizeof *samples));
        (void)fwrite(samples, sizeof samples, 1, file);
    }
    need(foley_submitter_close(submitter));
    need(foley_writer_close(chat));
    need(foley_close(audio));
    need(foley_renderer_close(renderer));
    return fclose(file) == 0 ? EXIT_SUCCESS : EXIT_FAILURE;
}
