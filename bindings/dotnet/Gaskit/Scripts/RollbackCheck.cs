using System;
using System.Collections.Generic;
using System.Collections.ObjectModel;
using System.Linq;
using System.Reflection;
using System.Runtime.CompilerServices;

namespace Gaskit;

/// <summary>
/// Finds what an ability's class could remember outside the world, which no restore or load would
/// turn back. It reads the class, so it needs no run to go wrong first.
/// </summary>
internal static class RollbackCheck
{
    private const BindingFlags All = Members.Own | BindingFlags.Static;

    public static IEnumerable<string> FaultsOf(Type ability) => Members.Lineage(ability).SelectMany(OwnFaults);

    private static IEnumerable<string> OwnFaults(Type type)
    {
        foreach (FieldInfo field in type.GetFields(All).Where(IsSuspect))
        {
            string name = $"{type.Name}.{Members.NameOf(field)}";
            if (!field.IsInitOnly)
                yield return $"{name} can be assigned; move it into the State of an Ability<TState>, or make it read-only";
            else if (Members.Marker<NeedAttribute>(field) is null && !IsImmutable(field.FieldType, []))
                yield return $"{name} is a {field.FieldType.Name}, which can change; move it into the State, or mark it [NotState]";
        }
        foreach (MethodInfo method in type.GetMethods(All).Where(method => method.IsDefined(typeof(AsyncStateMachineAttribute))))
            yield return $"{type.Name}.{method.Name} is async; wait with a [Continuation], which a save can hold";
    }

    // A compiler keeps lambdas in fields whose names start so.
    private static bool IsSuspect(FieldInfo field) =>
        !field.IsLiteral && !field.Name.StartsWith("<>", StringComparison.Ordinal) && Members.Marker<NotStateAttribute>(field) is null;

    /// <summary>Whether nothing that a read-only field of this type leads to can change.</summary>
    private static bool IsImmutable(Type type, HashSet<Type> seen)
    {
        if (type.IsPrimitive || type.IsEnum || type == typeof(string) || !seen.Add(type)) return true;
        if (type.IsGenericType && IsReadOnlyList(type.GetGenericTypeDefinition())) return IsImmutable(type.GenericTypeArguments[0], seen);
        if (type.IsArray || type.IsPointer || !type.IsSealed || typeof(Delegate).IsAssignableFrom(type)) return false;

        for (Type? level = type; level is not null; level = level.BaseType)
        {
            foreach (FieldInfo field in level.GetFields(Members.Own))
                if (!(field.IsInitOnly || type.IsValueType) || !IsImmutable(field.FieldType, seen)) return false;
        }
        return true;
    }

    private static bool IsReadOnlyList(Type generic) => generic == typeof(IReadOnlyList<>) || generic == typeof(ReadOnlyCollection<>);
}
