using System;
using System.Collections.Generic;
using System.Globalization;
using System.IO;
using System.Linq;
using System.Reflection;

/// <summary>Lists what scripts can name in some assemblies, and what Unity stores of their components.</summary>
internal static class Members
{
    private const BindingFlags Declared = BindingFlags.DeclaredOnly | BindingFlags.Public | BindingFlags.NonPublic |
        BindingFlags.Instance | BindingFlags.Static;

    /// <summary>Takes the assemblies' names and then their folder, to which it writes the two lists.</summary>
    private static void Main(string[] arguments)
    {
        string folder = arguments.Last();
        Type[] types = arguments.Take(arguments.Length - 1)
            .SelectMany(name => Assembly.LoadFrom(Path.Combine(folder, name)).GetTypes()).ToArray();
        void Write(string name, IEnumerable<string> lines) =>
            File.WriteAllLines(Path.Combine(folder, name), lines.OrderBy(line => line, StringComparer.Ordinal));
        Write("csharp.txt", types.Where(IsNamed).SelectMany(Public));
        Write("serialized.txt", types.Where(IsComponent).SelectMany(type => Stored(Name(type), type)));
    }

    /// <summary>The compiler makes a public type for each fixed buffer, even a private one.</summary>
    private static bool IsNamed(Type type) => type.IsVisible && !Has(type, "CompilerGeneratedAttribute");

    private static IEnumerable<string> Public(Type type) =>
        Facts(type).Concat(type.GetMembers(Declared).Select(Member))
            .Where(line => line != null).Select(line => $"{Name(type)}: {line}");

    private static IEnumerable<string> Facts(Type type)
    {
        string kind = type.IsEnum ? $"enum of {Name(Enum.GetUnderlyingType(type))}"
            : type.IsInterface ? "interface"
            : type.IsValueType ? "struct"
            : type.IsAbstract ? type.IsSealed ? "static class" : "abstract class"
            : type.IsSealed ? "sealed class" : "class";
        yield return $"{kind} in {type.Assembly.GetName().Name}{Constraints(type.GetGenericArguments())}";
        if (type.IsEnum)
            yield break;
        foreach (Type parent in Ancestry(type).Skip(1).Concat(type.GetInterfaces()))
        {
            if (parent.IsVisible && parent != typeof(object) && parent != typeof(ValueType) && !IsRuntimes(parent))
                yield return $"is {Name(parent)}";
        }
        // One more of these would break every script that implements the type, so they are also one line together.
        if (type.IsInterface || (type.IsAbstract && type.GetConstructors(Declared).Any(IsVisible)))
        {
            IEnumerable<string> names = type.GetMethods(Declared).Where(method => method.IsAbstract)
                .Select(method => method.Name).Concat(type.GetInterfaces().Select(Name));
            yield return $"requires only [{string.Join(", ", names.OrderBy(name => name, StringComparer.Ordinal))}]";
        }
    }

    /// <summary>Interfaces that Mono and .NET do not agree on, such as those of an exception.</summary>
    private static bool IsRuntimes(Type type) =>
        type.Namespace?.StartsWith("System.Runtime", StringComparison.Ordinal) == true;

    /// <summary>Properties, events and operators appear as their methods.</summary>
    private static string Member(MemberInfo member)
    {
        if (member is FieldInfo field && (field.IsPublic || field.IsFamily) && !field.IsSpecialName)
        {
            // A version may rise.
            bool isFixed = field.IsLiteral && !field.Name.EndsWith("Version", StringComparison.Ordinal);
            return $"{field.Name}: {Word(field.IsStatic, field.IsLiteral ? "const" : "static")}" +
                $"{Word(field.IsInitOnly, "readonly")}{Name(field.FieldType)}" +
                (isFixed ? $" = {Value(field.GetRawConstantValue())}" : "");
        }
        if (!(member is MethodBase method) || !IsVisible(method) || method.Name == "Finalize")
            return null;
        Type[] generics = method.IsGenericMethod ? method.GetGenericArguments() : Type.EmptyTypes;
        string modifiers = Word(!method.IsPublic, "protected") + Word(method.IsStatic, "static") +
            Word(method.IsVirtual && !method.IsFinal && !method.DeclaringType.IsSealed, "virtual") +
            Word(Has(method, "ExtensionAttribute"), "extension");
        return $"{method.Name}{Arguments(generics)}({string.Join(", ", method.GetParameters().Select(Parameter))}): " +
            modifiers + Name((method as MethodInfo)?.ReturnType ?? method.DeclaringType) + Constraints(generics);
    }

    private static bool IsVisible(MethodBase method) =>
        method.IsPublic || ((method.IsFamily || method.IsFamilyOrAssembly) && !method.DeclaringType.IsSealed);

    private static string Parameter(ParameterInfo parameter) =>
        Word(parameter.IsOut, "out") + Word(parameter.IsIn, "in") +
        Word(parameter.IsDefined(typeof(ParamArrayAttribute)), "params") +
        $"{Name(parameter.ParameterType)} {parameter.Name}" +
        (parameter.IsOptional ? $" = {Value(parameter.RawDefaultValue)}" : "");

    private static string Constraints(Type[] parameters) => string.Concat(parameters.Select(parameter =>
    {
        IEnumerable<string> all = parameter.GetGenericParameterConstraints().Select(Name)
            .Concat(parameter.GenericParameterAttributes.ToString().Split(',').Select(flag => flag.Trim()))
            .Append(Has(parameter, "IsUnmanagedAttribute") ? "unmanaged" : "None").Where(name => name != "None");
        return all.Any() ? $" where {parameter.Name} : {string.Join(", ", all)}" : "";
    }));

    private static bool IsComponent(Type type) => type.IsVisible && !type.IsAbstract &&
        Ancestry(type).Any(parent => parent.Name == "MonoBehaviour" || parent.Name == "ScriptableObject");

    /// <summary>A scene holds fields by name, whichever class declares them, and enums by number.</summary>
    private static IEnumerable<string> Stored(string path, Type type)
    {
        foreach (FieldInfo field in Ancestry(type).Where(IsOurs).SelectMany(parent => parent.GetFields(Declared)))
        {
            if (field.IsStatic || field.IsInitOnly || field.IsNotSerialized)
                continue;
            if (!field.IsPublic && !Has(field, "SerializeField") && !Has(field, "SerializeReference"))
                continue;
            string name = $"{path}.{field.Name}";
            yield return $"{name}: {Name(field.FieldType)}";
            Type item = field.FieldType.GetElementType() ??
                field.FieldType.GetGenericArguments().FirstOrDefault() ?? field.FieldType;
            IEnumerable<string> inner = item.IsEnum
                ? item.GetFields(BindingFlags.Public | BindingFlags.Static)
                    .Select(value => $"{name}: {Value(value.GetRawConstantValue())} is {value.Name}")
                : item.IsSerializable ? Stored(name, item) : Enumerable.Empty<string>();
            foreach (string line in inner)
                yield return line;
        }
    }

    private static bool IsOurs(Type type) => type.Assembly.FullName.StartsWith("Hitpair", StringComparison.Ordinal);

    private static IEnumerable<Type> Ancestry(Type type)
    {
        for (; type != null; type = type.BaseType)
            yield return type;
    }

    private static bool Has(MemberInfo member, string attribute) =>
        member.CustomAttributes.Any(data => data.AttributeType.Name == attribute);

    private static string Word(bool applies, string word) => applies ? word + " " : "";

    private static string Value(object value) =>
        value is float number ? number.ToString("G7", CultureInfo.InvariantCulture)
        : value is Enum named ? named.ToString("D")
        : value == null ? "default" : Convert.ToString(value, CultureInfo.InvariantCulture);

    private static string Arguments(Type[] types) =>
        types.Length == 0 ? "" : $"<{string.Join(", ", types.Select(Name))}>";

    private static string Name(Type type)
    {
        if (type.HasElementType)
        {
            return Name(type.GetElementType()) +
                (type.IsArray ? $"[{new string(',', type.GetArrayRank() - 1)}]" : type.IsPointer ? "*" : "&");
        }
        if (type.IsGenericParameter)
            return type.Name;
        string scope = type.IsNested ? Name(type.DeclaringType) + "."
            : type.Namespace == "System" ? "" : type.Namespace + ".";
        return scope + type.Name.Split('`')[0] + Arguments(type.GetGenericArguments());
    }
}
