package org.choreogate.translator.plan;

/**
 * How often something can happen.
 *
 * @param isLimit whether {@code times} is never exceeded; otherwise it is a guess at what a check needs
 */
public record Count(int times, boolean isLimit) {
    public static final Count NEVER = new Count(0, true);
    public static final Count ONCE = new Count(1, true);

    /** A loop of which nothing is known. */
    public static final Count REPEATEDLY = new Count(2, false);

    private static final int LARGEST = 1 << 20;

    public Count plus(Count other) {
        return of((long) times + other.times, isLimit && other.isLimit);
    }

    public Count times(Count other) {
        return of((long) times * other.times, isLimit && other.isLimit);
    }

    public boolean mayExceed(int size) {
        return !isLimit || times > size;
    }

    public static Count of(long times, boolean isLimit) {
        return new Count((int) Math.max(0, Math.min(times, LARGEST)), isLimit && times <= LARGEST);
    }
}
