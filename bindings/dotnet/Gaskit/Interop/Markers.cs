// Attributes that compilers and linkers know by name alone, and that .NET Standard lacks.

namespace System.Diagnostics.CodeAnalysis
{
    /// <summary>Tells .NET's trimmer which members of a type reflection will need.</summary>
    [AttributeUsage(AttributeTargets.GenericParameter)]
    internal sealed class DynamicallyAccessedMembersAttribute(DynamicallyAccessedMemberTypes memberTypes) : Attribute
    {
        public DynamicallyAccessedMemberTypes MemberTypes { get; } = memberTypes;
    }

    internal enum DynamicallyAccessedMemberTypes
    {
        All = -1,
    }
}

namespace System.Runtime.InteropServices
{
    /// <summary>Lets .NET call a brief C function, which never calls back, without telling the collector.</summary>
    [AttributeUsage(AttributeTargets.Method)]
    internal sealed class SuppressGCTransitionAttribute : Attribute;
}

namespace Gaskit
{
    /// <summary>Has Mono's and IL2CPP's compilers make an entry through which C can call a static method.</summary>
    [System.AttributeUsage(System.AttributeTargets.Method)]
    internal sealed class MonoPInvokeCallbackAttribute(System.Type delegateType) : System.Attribute
    {
        public System.Type DelegateType { get; } = delegateType;
    }
}
