using System;
using System.Collections.Generic;
using System.Linq;
using Gaskit.Native;

namespace Gaskit;

/// <summary>One finding in content or in a save.</summary>
public sealed class Problem
{
    private readonly string text;

    internal unsafe Problem(gas_problem* found)
    {
        IsWarning = found->warning;
        File = Utf8.Decode(found->file);
        Line = (int)found->line;
        Column = (int)found->column;
        Message = Utf8.Decode(found->message) ?? "";
        text = Utf8.Decode(found->text) ?? Message;
    }

    /// <summary>Whether the call could still succeed.</summary>
    public bool IsWarning { get; }

    /// <summary>Null if it is in no file.</summary>
    public string? File { get; }

    /// <summary>From 1; 0 if unknown.</summary>
    public int Line { get; }

    /// <summary>From 1; 0 if unknown.</summary>
    public int Column { get; }

    /// <summary>The cause and the cure.</summary>
    public string Message { get; }

    /// <summary>One line, with the place.</summary>
    public override string ToString() => text;
}

/// <summary>Gathers what a <c>gas_reporter</c> hears.</summary>
internal sealed unsafe class ProblemList : IDisposable
{
    private static readonly IntPtr ReportAddress = Callbacks.AddressOf<gas_reporter_report>(Report);

    private readonly List<Problem> problems = [];
    private readonly void* user;

    public ProblemList() => user = Callbacks.Hold(this);

    public gas_reporter Reporter => new() { report = ReportAddress, user = user };

    public Problem[] Take()
    {
        Problem[] taken = [.. problems];
        problems.Clear();
        return taken;
    }

    /// <summary>The exception for a call that has failed. Its message has every error, a line each.</summary>
    public GasException Explain(GasException first)
    {
        Problem[] taken = Take();
        string errors = string.Join("\n", taken.Where(problem => !problem.IsWarning));
        return new GasException(first.Status, errors.Length > 0 ? errors : first.Message, taken);
    }

    public void Dispose() => Callbacks.Release(user);

    [MonoPInvokeCallback(typeof(gas_reporter_report))]
    private static void Report(gas_problem* problem, void* user) => Callbacks.Held<ProblemList>(user).problems.Add(new Problem(problem));
}
