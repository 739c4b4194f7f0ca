using System;
using System.Collections.Generic;
using System.Linq;
using System.Reflection;
using System.Text.RegularExpressions;

namespace Gaskit;

/// <summary>Reflection on the game's types. The field behind an automatic property stands for that property.</summary>
internal static class Members
{
    public const BindingFlags Own = BindingFlags.Public | BindingFlags.NonPublic | BindingFlags.Instance | BindingFlags.DeclaredOnly;

    /// <summary>The type and its bases, base first, but for object and this library's.</summary>
    public static IEnumerable<Type> Lineage(Type? type) =>
        type is null || type == typeof(object) || type.Assembly == typeof(Ability).Assembly ? [] : Lineage(type.BaseType).Append(type);

    /// <summary>As the source has it. A compiler calls a property's field "&lt;Name&gt;k__BackingField".</summary>
    public static string NameOf(FieldInfo field) => field.Name.StartsWith('<') ? field.Name[1..field.Name.IndexOf('>')] : field.Name;

    /// <summary>As content and saves have it: "MaxRange" is "max_range".</summary>
    public static string KeyOf(string name) =>
        Regex.Replace(name.TrimStart('_'), "(?<=[a-z0-9])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])", "_").ToLowerInvariant();

    public static T? Marker<T>(FieldInfo field) where T : Attribute =>
        field.GetCustomAttribute<T>() ?? field.DeclaringType.GetProperty(NameOf(field), Own | BindingFlags.Static)?.GetCustomAttribute<T>();
}
