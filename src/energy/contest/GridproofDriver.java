public class Driver {
    public static void main(String[] arguments) throws Exception {
        String[] words = new String(System.in.readAllBytes()).trim().split("\\s+");
        int[] all = new int[words.length];
        for (int index = 0; index < all.length; index++) all[index] = Integer.parseInt(words[index]);
        int end = 3 + all[2];
        int[] p = java.util.Arrays.copyOfRange(all, 3, end);
        System.out.println(new EnergyGameOnGrid().isReachable(
            all[0], all[1], p, all[end], all[end + 1], all[end + 2], all[end + 3], all[end + 4]));
    }
}
