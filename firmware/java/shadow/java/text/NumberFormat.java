package shadow.java.text;

public final class NumberFormat {
    public static native java.text.NumberFormat getInstance(sun.util.locale.provider.LocaleProviderAdapter adapter,
            java.util.Locale locale, java.text.NumberFormat.Style compactness, int style);
}
