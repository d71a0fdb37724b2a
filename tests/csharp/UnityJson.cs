using System.Reflection;
using System.Text.Json;

namespace Check;

/// <summary>
/// Stands in for Unity's JsonUtility, which runs only inside Unity. It reads and writes public fields alone, and refuses
/// a class that has a field which Unity's rules of serialization would pass over.
/// </summary>
internal static class UnityJson
{
    private const int DeepestNesting = 7;

    private static readonly JsonSerializerOptions FieldsAlone = new()
    {
        IncludeFields = true,
        IgnoreReadOnlyProperties = true,
    };

    public static object FromJson(string json, Type type)
    {
        RequireSerializable(type, 0);
        return JsonSerializer.Deserialize(json, type, FieldsAlone)!;
    }

    public static string ToJson(object value) => JsonSerializer.Serialize(value, FieldsAlone);

    private static void RequireSerializable(Type type, int depth)
    {
        if (type.IsPrimitive || type == typeof(string))
        {
            return;
        }
        bool isPlainClass = type.IsClass && !type.IsArray && !type.IsGenericType && !type.IsAbstract;
        Expect.That(isPlainClass && type.IsDefined(typeof(SerializableAttribute)), $"Unity can serialize {type}");
        Expect.That(depth <= DeepestNesting, $"{type} is within Unity's depth");
        Expect.That(type.GetProperties().All(property => !property.CanWrite), $"{type} keeps its data in fields");
        foreach (FieldInfo field in type.GetFields(BindingFlags.Public | BindingFlags.Instance))
        {
            Expect.That(!field.IsInitOnly, $"{type}.{field.Name} can be set");
            RequireSerializable(field.FieldType.GetElementType() ?? field.FieldType, depth + 1);
        }
    }
}
