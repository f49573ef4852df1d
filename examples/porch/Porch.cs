// The scene of main.rs, from C#.

using System;
using System.IO;
using System.Linq;
using System.Text;
using Foley;

static class Porch
{
    static void Main(string[] arguments)
    {
        Console.OutputEncoding = new UTF8Encoding(false);
        var config = new FoleyConfig { Seed = 7, Output = "offline", Listening = "headphones", Language = "de" };
        using (var audio = FoleyLibrary.Open(arguments[0], config))
        using (var renderer = audio.TakeRenderer())
        using (var chat = audio.OpenLive("chat", 48000, 1, true, 0))
        using (var submitter = audio.OpenSubmitter())
        using (var file = new BinaryWriter(File.Create(arguments[1])))
        {
            audio.SetRoom("hall", "{ \"box\": [[6, -2, -14], [22, 5, 4]], \"reverb\": \"hall\", \"tone\": \"hall_tone\" }");
            audio.SetPortal("door", "{ \"between\": [\"outdoors\", \"hall\"], \"position\": [6, 0, -4] }");
            audio.AddEmitter("river", new FoleyEmit { Shape = "{ \"line\": [[-6, 0, 60], [-3, 0, -60]] }" });
            audio.AddEmitter("campfire", new FoleyEmit { Position = new FoleyVector(2, 0, -1), IsAcoustic = true });
            var hero = audio.AddRig("player", null);
            audio.SetRigState(hero, "walking");
            var score = audio.Play("score", new FoleyPlay { Volume = 0.5f });
            audio.Say("gate");
            audio.Play("chat", new FoleyPlay { IsPlaced = true, Position = new FoleyVector(1, 0, 1) });
            var impact = audio.Load("impact").Value;
            var barrel = submitter.Register(null).Value;

            var buzz = Enumerable.Range(0, 800).Select(index => index % 100 / 4096f).ToArray();
            var samples = new float[1600];
            for (var frame = 0; frame < 360; frame++)
            {
                var position = new FoleyVector(frame / 32.0, 0, -4);
                audio.SetListener(0, new FoleyListener { Position = position, Forward = new FoleyVector(1, 0, 0) });
                audio.SetPortalOpen("door", frame % 128 / 128f);
                var step = new FoleyRequest { Surface = "snow", IsPlaced = true, Position = position };
                if (frame % 60 < 2 && audio.Post(hero, "player.footstep", step) == FoleyInstance.None)
                {
                    Console.WriteLine($"refused in frame {frame}");
                }
                if (frame == 100)
                {
                    audio.SetLabel("mood", "fight");
                    audio.SetBusVolume("ambient", 0.25f, 0.5);
                    submitter.Post(barrel, impact, new FoleyCue { Category = "impact", IsPlaced = true, Position = new FoleyVector(9, 0, -8) });
                }
                else if (frame == 300)
                {
                    audio.FadeOut(score, 0.25);
                }
                chat.Push(buzz);
                Update(audio, score);
                // In Unity, this call can be made from OnAudioFilterRead.
                renderer.Render(samples);
                Array.ForEach(samples, file.Write);
            }
        }
    }

    static void Update(FoleyEngine audio, FoleyInstance score)
    {
        var count = audio.UpdateWith((listener, source, user) => listener.X > 2 ? 1 : 0);
        for (uint index = 0; index < count; index++)
        {
            var notice = audio.Notice(index).Value;
            if (notice.Kind == FoleyNoticeKind.Caption)
            {
                Console.WriteLine($"{notice.Frame}: {notice.Name}: {notice.Text}");
            }
            else if (notice.Kind == FoleyNoticeKind.Ended && notice.Subject == (ulong)score)
            {
                Console.WriteLine($"{notice.Frame}: the score ends");
            }
        }
    }
}
