package cezve.library;

import cezve.machine.Replace;
import java.text.DecimalFormat;
import java.text.DecimalFormatSymbols;
import java.text.NumberFormat;
import java.util.List;
import java.util.Locale;
import java.util.spi.LocaleServiceProvider;
import sun.util.locale.provider.LocaleProviderAdapter;

/**
 * Only {@code java.base}'s own locale data is at hand, and other locales would silently get it too. Plain numbers
 * do without the providers, which take twenty times as long to start as a first {@code printf}.
 */
final class Locales {
    private static final int NUMBER_STYLE = 0;

    private Locales() {}

    private static void require(Locale locale) {
        String language = locale.getLanguage();
        String country = locale.getCountry();
        boolean isKnown = country.isEmpty() ? language.isEmpty() || language.equals("en")
                : language.equals("en") && country.equals("US");
        if (!isKnown || !locale.getVariant().isEmpty() || !locale.getScript().isEmpty() || locale.hasExtensions()) {
            throw Unsupported.error("the locale " + locale + ": it has only en_US, en and Locale.ROOT");
        }
    }

    @Replace("sun/util/locale/provider/LocaleProviderAdapter.getAdapter")
    static LocaleProviderAdapter adapterFor(Class<? extends LocaleServiceProvider> service, Locale locale) {
        require(locale);
        LocaleProviderAdapter preferred = LocaleProviderAdapter.forType(LocaleProviderAdapter.Type.CLDR);
        return preferred.getLocaleServiceProvider(service) != null ? preferred : LocaleProviderAdapter.forJRE();
    }

    @Replace("sun/util/locale/provider/LocaleServiceProviderPool.getLookupLocales")
    static List<Locale> candidatesFor(Locale locale) {
        require(locale);
        List<Locale> all = List.of(Locale.US, Locale.ENGLISH, Locale.ROOT);
        return all.subList(all.indexOf(locale), all.size());
    }

    @Replace("java/text/DecimalFormatSymbols.getInstance")
    static DecimalFormatSymbols symbolsFor(Locale locale) {
        return new DecimalFormatSymbols(locale);
    }

    @Replace("java/text/DecimalFormatSymbols.initialize")
    static void fill(shadow.java.text.DecimalFormatSymbols symbols, Locale locale) {
        require(locale);
        symbols.locale = locale;
        symbols.zeroDigit = '0';
        symbols.digit = '#';
        symbols.patternSeparator = ';';
        symbols.decimalSeparator = symbols.monetarySeparator = '.';
        symbols.groupingSeparator = symbols.monetaryGroupingSeparator = ',';
        symbols.minusSign = (symbols.minusSignText = "-").charAt(0);
        symbols.percent = (symbols.percentText = "%").charAt(0);
        symbols.perMill = (symbols.perMillText = "‰").charAt(0);
        symbols.exponential = (symbols.exponentialSeparator = "E").charAt(0);
        symbols.infinity = "∞";
        symbols.NaN = "NaN";
    }

    @Replace("java/text/NumberFormat.getInstance")
    static NumberFormat formatFor(Locale locale, NumberFormat.Style compactness, int style) {
        if (style == NUMBER_STYLE) {
            return new DecimalFormat("#,##0.###", symbolsFor(locale));
        }
        LocaleProviderAdapter adapter = adapterFor(java.text.spi.NumberFormatProvider.class, locale);
        return shadow.java.text.NumberFormat.getInstance(adapter, locale, compactness, style);
    }
}
