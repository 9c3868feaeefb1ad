using System;
using System.Collections.Generic;
using System.Linq;
using System.Reflection;

/// <summary>Prints what Unity stores of the components in the assemblies whose paths are the arguments.</summary>
internal static class SerializedFields
{
    private const BindingFlags Declared =
        BindingFlags.DeclaredOnly | BindingFlags.Public | BindingFlags.NonPublic | BindingFlags.Instance;

    private static void Main(string[] assemblies)
    {
        IEnumerable<string> lines = assemblies.SelectMany(path => Assembly.LoadFrom(path).GetTypes())
            .Where(IsComponent).SelectMany(type => Stored(Name(type), type));
        foreach (string line in lines.Distinct().OrderBy(line => line, StringComparer.Ordinal))
            Console.WriteLine(line);
    }

    private static bool IsComponent(Type type) => type.IsVisible && !type.IsAbstract &&
        Ancestry(type).Any(parent => parent.Name == "MonoBehaviour" || parent.Name == "ScriptableObject");

    /// <summary>A scene holds fields by name, whichever class declares them, and enums by number.</summary>
    private static IEnumerable<string> Stored(string path, Type type)
    {
        foreach (FieldInfo field in Ancestry(type).Where(IsOurs).SelectMany(parent => parent.GetFields(Declared)))
        {
            if (field.IsInitOnly || field.IsNotSerialized)
                continue;
            if (!field.IsPublic && !Has(field, "SerializeField") && !Has(field, "SerializeReference"))
                continue;
            string name = $"{path}.{field.Name}";
            yield return $"{name}: {Name(field.FieldType)}";
            Type item = field.FieldType.GetElementType() ??
                field.FieldType.GetGenericArguments().FirstOrDefault() ?? field.FieldType;
            IEnumerable<string> inner = item.IsEnum
                ? item.GetFields(BindingFlags.Public | BindingFlags.Static)
                    .Select(value => $"{name}: {value.GetRawConstantValue()} is {value.Name}")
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

    private static bool Has(FieldInfo field, string attribute) =>
        field.CustomAttributes.Any(data => data.AttributeType.Name == attribute);

    private static string Name(Type type)
    {
        if (type.IsArray)
            return $"{Name(type.GetElementType())}[]";
        string scope = type.IsNested ? Name(type.DeclaringType) + "."
            : type.Namespace == "System" ? "" : type.Namespace + ".";
        string arguments = type.IsGenericType ? $"<{string.Join(", ", type.GetGenericArguments().Select(Name))}>" : "";
        return scope + type.Name.Split('`')[0] + arguments;
    }
}
