/** Reads a case, and calls the class that the argument names, in whatever package it is. */
public class GridproofDriver {
    public static void main(String[] arguments) throws Throwable {
        String[] words = new String(System.in.readAllBytes()).trim().split("\\s+");
        int[] all = new int[words.length];
        for (int index = 0; index < all.length; index++) all[index] = Integer.parseInt(words[index]);
        int end = 3 + all[2];
        int[] p = java.util.Arrays.copyOfRange(all, 3, end);

        java.io.PrintStream out = System.out;
        Class<?> solution = Class.forName(arguments[0]);
        Class<?> number = int.class;
        java.lang.reflect.Constructor<?> constructor = solution.getDeclaredConstructor();
        java.lang.reflect.Method method = solution.getDeclaredMethod(
            "isReachable", number, number, int[].class, number, number, number, number, number);
        constructor.setAccessible(true);
        method.setAccessible(true);
        try {
            Object answer = method.invoke(constructor.newInstance(),
                all[0], all[1], p, all[end], all[end + 1], all[end + 2], all[end + 3], all[end + 4]);
            out.println("\nThe class returned:\n" + answer);
        } catch (java.lang.reflect.InvocationTargetException wrapped) {
            throw wrapped.getCause();
        }
    }
}
