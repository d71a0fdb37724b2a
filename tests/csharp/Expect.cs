namespace Check;

/// <summary>Comparisons that end the run when they fail.</summary>
internal static class Expect
{
    public static int Count { get; private set; }

    public static void That(bool holds, string what)
    {
        Count++;
        if (!holds)
        {
            throw new InvalidOperationException($"Failed: {what}");
        }
    }

    public static void Same<T>(T got, T wanted, string what) =>
        That(Equals(got, wanted), $"{what} is {got}, and should be {wanted}");

    public static void Near(double got, double wanted, string what) =>
        That(Math.Abs(got - wanted) <= 1e-9 * Math.Max(1, Math.Abs(wanted)), $"{what} is {got}, and should be {wanted}");
}
