using System;
using System.Collections.Generic;
using Gaskit.Native;

namespace Gaskit;

/// <summary>An error of the library's. What the game's rules refuse is no error, but a result.</summary>
public sealed class GasException : Exception
{
    internal GasException(Status status, string message, IReadOnlyList<Problem>? problems = null) : base(message)
    {
        Status = status;
        Problems = problems ?? [];
    }

    /// <summary>The kind of error.</summary>
    public Status Status { get; }

    /// <summary>All that was found, if the call read content or a save.</summary>
    public IReadOnlyList<Problem> Problems { get; }

    internal static unsafe GasException From(gas_error* error) => new(error->status, Utf8.Decode(error->message)!);
}

/// <summary>
/// The game's own code has thrown while the library was calling it. The library has finished the
/// call that was under way, so the world is sound. <see cref="Exception.InnerException"/> is what was thrown.
/// </summary>
public sealed class CallbackException : Exception
{
    internal CallbackException(string culprit, Exception thrown)
        : base($"{culprit} threw {thrown.GetType().Name}: {thrown.Message}", thrown)
    {
    }
}
