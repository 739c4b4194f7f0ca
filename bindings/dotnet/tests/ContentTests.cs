using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using System.Text;
using System.Threading.Tasks;

namespace Gaskit.Tests;

internal sealed class ContentTests : Game
{
    public static void EveryMistakeIsReportedWithItsPlace()
    {
        using var defs = new Definitions();
        var thrown = Expect.Throws<GasException>(() => defs.LoadText("effects:\n  A: {durration: 1}\n  B: {periood: 1}\n", "game.yaml"), "game.yaml:3");
        Expect.Equal("game.yaml 2, game.yaml 3", string.Join(", ", thrown.Problems.Select(problem => $"{problem.File} {problem.Line}")));
        Expect.Mentions(thrown.Problems[0].Message, "duration");

        defs.LoadText("effects: {A: {duration: 1}}");
        Expect.Equal("A", defs.NameOf(defs.Effect("a")));
    }

    public static void ContentThatCannotWorkIsAWarningOrWhenStrictAnError()
    {
        const string futile = "tags: [A]\neffects: {Blip: {grants_tags: A, duration: 1, apply_if: 'A & !A'}}";
        using var lenient = new Definitions();
        lenient.LoadText(futile);
        lenient.Freeze();
        Expect.True(lenient.Warnings.Count > 0 && lenient.Warnings[0].IsWarning);

        using var strict = new Definitions(strict: true);
        Expect.Throws<GasException>(() => { strict.LoadText(futile); strict.Freeze(); }, "Blip");
    }

    public static void AReaderStandsInForTheFileSystem()
    {
        var archive = new Dictionary<string, string> { ["a/game.yaml"] = "include: [tags.yaml, empty.yaml]", ["a/tags.yaml"] = "tags: [Wet]", ["a/empty.yaml"] = "" };
        using var defs = new Definitions();
        Expect.Fails(Status.File, () => defs.Load("missing.yaml", _ => null));
        defs.Load("a/game.yaml", path => Encoding.UTF8.GetBytes(archive[path]));
        Expect.Equal("Wet", defs.NameOf(defs.Tag("wet")));
        Expect.True(archive.Keys.All(defs.Files.Contains));
    }

    public static void AReaderThatThrowsOrMisusesTheDefinitionsFailsTheLoad()
    {
        using var defs = new Definitions();
        Expect.True(Expect.Throws<CallbackException>(() => defs.Load("a.yaml", _ => throw new IOException()), "a.yaml").InnerException is IOException);
        Expect.Throws<CallbackException>(() => defs.Load("a.yaml", _ => { defs.Freeze(); return []; }), "while they are reading");
        defs.Load("a.yaml", _ => { defs.Dispose(); return Encoding.UTF8.GetBytes("tags: [Wet]"); });
        Expect.Throws<ObjectDisposedException>(() => defs.Tag("Wet"));
    }

    public void PathsMayBeKorean()
    {
        string folder = Directory.CreateDirectory(Path.Combine(Path.GetTempPath(), $"가스킷-{Guid.NewGuid()}")).FullName;
        try
        {
            File.WriteAllText(Path.Combine(folder, "내용.yaml"), "tags: [Wet]");
            Definitions defs = Own(new Definitions());
            defs.Load(Path.Combine(folder, "내용.yaml"));
            Expect.False(defs.Tag("Wet").IsNone);
            World.SaveToFile(Path.Combine(folder, "저장"));
            Expect.True(File.ReadAllBytes(Path.Combine(folder, "저장")).SequenceEqual(World.Save()));
        }
        finally
        {
            Directory.Delete(folder, recursive: true);
        }
    }

    public void AnUnknownNameThrowsWithTheNearest()
    {
        Expect.Throws<GasException>(() => Defs.Effect("Burm"), "Burn");
        Expect.Throws<GasException>(() => Defs.Tag("State.Burming"), "State.Burning");
        Expect.Throws<GasException>(() => Defs.Ability(new string('x', 5000)));
        Expect.Throws<ArgumentException>(() => Defs.Effect("Burn\0ed"));
        Expect.Fails(Status.Null, () => Defs.Effect(null!));
        Expect.Fails(Status.Syntax, () => Defs.Query("State.Burning &"));
        Expect.Throws<GasException>(() => Defs.Formula("Helth + 1"), "Health");
    }

    public void FrozenDefinitionsTakeNoMore()
    {
        Expect.Fails(Status.Frozen, () => Defs.LoadText("tags: [Late]"));
        Expect.Fails(Status.Frozen, () => Defs.Define(new Flurry(), "Late"));
    }

    public void WhatAPlayerIsShownComesThroughWhole()
    {
        Expect.Equal(("화상", "burn.png", "fire"), (Defs.TitleOf(Burn), Defs.IconOf(Burn), Defs.DataOf(Burn, "school")));
        Expect.Equal(("Ignite", null, null), (Defs.TitleOf(Ignite), Defs.IconOf(Ignite), Defs.DataOf(Ignite, "school")));
    }

    public void WorldsOnSeveralThreadsShareOneSetOfDefinitions()
    {
        Definitions shared = Define(Content);
        ulong Play()
        {
            using var world = new World(shared, seed: 3);
            Actor actor = world.CreateActor();
            actor.AddAttributes(shared.AttributeSet("Magic"));
            actor.Grant(shared.Ability("Slash"));
            for (int i = 0; i < 500; i++)
            {
                actor.SetBase(shared.Attribute("Mana"), 50);
                actor.Press(shared.Input("attack"), actor);
                world.Advance(Seconds(0.35));
            }
            return world.Hash;
        }
        Task<ulong>[] games = [.. Enumerable.Range(0, 4).Select(_ => Task.Factory.StartNew(Play, TaskCreationOptions.LongRunning))];
        Expect.Equal(1, games.Select(game => game.Result).Append(Play()).Distinct().Count());
    }
}
