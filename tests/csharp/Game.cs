using System.Diagnostics;
using System.Text;
using System.Text.Json.Nodes;

namespace Check;

/// <summary>A catalog folder, and the program that answers for it.</summary>
internal sealed class Game(string program, string folder)
{
    public JsonNode Ask(params string[] words)
    {
        var start = new ProcessStartInfo(program, ["-C", folder, .. words, "--format", "json"])
        {
            RedirectStandardOutput = true,
            StandardOutputEncoding = Encoding.UTF8,
        };
        using Process process = Process.Start(start)!;
        string answer = process.StandardOutput.ReadToEnd();
        process.WaitForExit();
        Expect.Same(process.ExitCode, 0, $"the status of `{string.Join(' ', words)}`");
        return JsonNode.Parse(answer)!;
    }
}
