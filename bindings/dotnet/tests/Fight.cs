using System;
using System.Globalization;
using System.IO;
using System.Linq;

namespace Gaskit.Tests;

/// <summary>The body of the reference fight, as fight.c has it.</summary>
internal sealed class Flurry : Ability<Flurry.Memory>
{
    [Need] private EffectId Hit { get; }

    [Need] private Number Swing { get; }

    [Need] private Number Window { get; }

    protected override void Activate()
    {
        State.Blows = 0;
        State.Victim = Target;
        Strike();
    }

    private void Strike()
    {
        if (CommitCost()) WaitDelay(Swing, nameof(Swung));
        else End();
    }

    [Continuation]
    private void Swung()
    {
        State.Blows++;
        State.Luck += Owner.Random();
        ApplyTo(State.Victim, Hit);
        if (State.Blows == 3) End();
        else WaitPress(nameof(Pressed), timeout: Window);
    }

    [Continuation]
    private void Pressed()
    {
        if (Result.Completed) Strike();
        else End();
    }

    internal struct Memory
    {
        public long Blows;
        public double Luck;
        public ActorId Victim;
    }
}

/// <summary>Plays the reference fight, with the arguments and the output of fight.c.</summary>
internal static class Fight
{
    public static int Run(string[] arguments)
    {
        using var defs = new Definitions();
        defs.Define(new Flurry());
        defs.Load(Path.Combine(arguments[0], "content.yaml"));
        using var world = new World(defs, seed: 7);

        GasTime frame = GasTime.Frame(60);
        bool skipping = arguments is [_, "finish", _];
        foreach (string[] words in File.ReadLines(Path.Combine(arguments[0], "script.txt")).Select(line => line.Split(' ')))
        {
            while (!skipping && world.Now < frame * (long)Number(words[0])) world.Advance(frame);
            if (words[1] == "save")
            {
                if (arguments is [_, "save", _]) world.SaveToFile(arguments[2]);
                if (skipping) world.LoadFromFile(arguments[2]);
                skipping = false;
            }
            else if (!skipping && words[1] != "end")
            {
                Obey(world, words);
            }
        }
        Console.WriteLine($"{world.Hash:x16}");
        return 0;
    }

    private static ulong Number(string word) => ulong.Parse(word, CultureInfo.InvariantCulture);

    private static void Obey(World world, string[] words)
    {
        Definitions defs = world.Definitions;
        (ulong key, string name) = (Number(words[2]), words[3]);
        switch (words[1])
        {
            case "create": world.CreateActor(key).AddAttributes(defs.AttributeSet(name)); break;
            case "grant": world.FindActor(key).Grant(defs.Ability(name)); break;
            case "press": world.FindActor(key).Press(defs.Input(name), world.FindActor(Number(words[4]))); break;
            case "release": world.FindActor(key).Release(defs.Input(name)); break;
            default: throw new InvalidDataException($"The script has the unknown verb {words[1]}.");
        }
    }
}
