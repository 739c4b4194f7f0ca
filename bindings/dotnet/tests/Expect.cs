using System;
using System.Collections.Generic;
using System.Runtime.CompilerServices;

namespace Gaskit.Tests;

internal static class Expect
{
    public static void True(bool holds, [CallerLineNumber] int line = 0) => Equal(true, holds, line);

    public static void False(bool holds, [CallerLineNumber] int line = 0) => Equal(false, holds, line);

    public static void Equal<T>(T expected, T actual, [CallerLineNumber] int line = 0)
    {
        if (!EqualityComparer<T>.Default.Equals(expected, actual)) throw new Failure($"line {line}: expected {expected}, but got {actual}");
    }

    public static void Mentions(string text, string words, [CallerLineNumber] int line = 0)
    {
        if (!text.Contains(words, StringComparison.Ordinal)) throw new Failure($"line {line}: expected \"{words}\" in \"{text}\"");
    }

    public static T Throws<T>(Action action, string words = "", [CallerLineNumber] int line = 0) where T : Exception
    {
        try
        {
            action();
        }
        catch (T thrown)
        {
            Mentions(thrown.Message, words, line);
            return thrown;
        }
        throw new Failure($"line {line}: expected a {typeof(T).Name}");
    }

    public static void Fails(Status status, Action action, [CallerLineNumber] int line = 0) =>
        Equal(status, Throws<GasException>(action, "", line).Status, line);

    private sealed class Failure(string message) : Exception(message);
}
