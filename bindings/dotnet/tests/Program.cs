using System;
using System.Linq;
using System.Reflection;

namespace Gaskit.Tests;

/// <summary>
/// Runs each public method of each class whose name ends in Tests, on a new object. The SDK has no test framework.
/// With the arguments of the C program <c>fight</c>, it plays the reference fight instead.
/// </summary>
internal static class Program
{
    private static int Main(string[] arguments)
    {
        if (arguments is ["fight", ..]) return Fight.Run(arguments.Skip(1).ToArray());

        MethodInfo[] tests = [.. typeof(Program).Assembly.GetTypes()
            .Where(type => type.Name.EndsWith("Tests", StringComparison.Ordinal))
            .SelectMany(type => type.GetMethods(BindingFlags.Public | BindingFlags.Instance | BindingFlags.Static | BindingFlags.DeclaredOnly))
            .Where(test => arguments.Length == 0 || arguments.Contains(test.Name) || arguments.Contains(test.DeclaringType!.Name))];
        int passed = tests.Count(Passes);
        Console.WriteLine($"{passed} passed, {tests.Length - passed} failed");
        return passed > 0 && passed == tests.Length ? 0 : 1;
    }

    private static bool Passes(MethodInfo test)
    {
        try
        {
            using var suite = test.IsStatic ? null : (IDisposable)Activator.CreateInstance(test.DeclaringType!)!;
            test.Invoke(suite, null);
            return true;
        }
        catch (TargetInvocationException failure)
        {
            Console.WriteLine($"FAILED {test.DeclaringType!.Name}.{test.Name}: {failure.InnerException}");
            return false;
        }
    }
}
