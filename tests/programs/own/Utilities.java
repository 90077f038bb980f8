// Checks charsets, checksums, digests, logging, time, number formats and direct buffers.
import java.math.*;
import java.nio.*;
import java.nio.charset.*;
import java.security.MessageDigest;
import java.text.*;
import java.time.*;
import java.time.format.DateTimeFormatter;
import java.util.*;
import java.util.logging.*;
import java.util.zip.*;

public class Utilities {
    public static void main(String[] args) throws Exception {
        String text = "Grüße, 世界 🙂";
        for (String name : List.of("UTF-8", "UTF-16", "UTF-32LE", "ISO-8859-1", "US-ASCII", "windows-1252", "Shift_JIS")) {
            byte[] bytes = text.getBytes(name);
            System.out.println(name + " " + HexFormat.of().formatHex(bytes) + " " + new String(bytes, Charset.forName(name)));
        }
        byte[] bytes = text.repeat(40).getBytes(StandardCharsets.UTF_8);
        ByteBuffer direct = ByteBuffer.allocateDirect(bytes.length).put(bytes);
        for (Checksum sum : List.of(new CRC32(), new Adler32(), new CRC32C())) {
            sum.update(bytes, 3, 500);
            sum.update(-1);
            sum.update(direct.position(7));
            System.out.println(Long.toHexString(sum.getValue()));
        }
        int[] swapped = new int[20];
        direct.position(1).asIntBuffer().get(swapped);
        System.out.println(Arrays.hashCode(swapped) + " " + direct.order(ByteOrder.LITTLE_ENDIAN).getDouble(5));
        for (String name : List.of("MD5", "SHA-1", "SHA-256", "SHA-512", "SHA3-256")) {
            System.out.println(Base64.getEncoder().encodeToString(MessageDigest.getInstance(name).digest(bytes)));
        }
        System.out.println(UUID.nameUUIDFromBytes(bytes) + " " + UUID.randomUUID().version());

        System.out.println(System.getenv("NO_SUCH_VARIABLE") + " " + Integer.getInteger("no.such.property", 1));

        Logger logger = Logger.getLogger("oven");
        logger.setUseParentHandlers(false);
        Handler handler = new StreamHandler(System.out, new java.util.logging.Formatter() {
            @Override
            public String format(LogRecord record) {
                return record.getLevel().getLocalizedName() + " " + record.getSourceMethodName() + " "
                        + formatMessage(record) + " " + (new SimpleFormatter().format(record).lines().count()) + "\n";
            }
        });
        logger.addHandler(handler);
        logger.log(Level.WARNING, "{0} degrees at {1}", new Object[] {1234.5, "noon"});
        logger.fine("too fine to show");
        System.getLogger("oven").log(System.Logger.Level.INFO, "through the system's logger");
        handler.flush();

        OffsetDateTime time = OffsetDateTime.parse("2031-03-09T01:30:00-05:30").plusHours(50);
        System.out.println(time.format(DateTimeFormatter.ofPattern("EEEE d MMMM yyyy h:mm a xxx", Locale.US)) + " "
                + time.format(DateTimeFormatter.RFC_1123_DATE_TIME) + " " + time.toInstant().atZone(ZoneId.of("UTC")));
        SimpleDateFormat old = new SimpleDateFormat("EEE, MMM d yyyy HH:mm", Locale.US);
        old.setTimeZone(TimeZone.getTimeZone("GMT+2"));
        System.out.println(old.format(Date.from(time.toInstant())) + " " + String.format(Locale.US, "%tB %<tj", time));
        System.out.println(time.atZoneSameInstant(ZoneId.of("Europe/Paris")) + " " + (Instant.now().getEpochSecond() > 0));

        System.out.println(NumberFormat.getCurrencyInstance(Locale.US).format(-1234.5) + " "
                + NumberFormat.getPercentInstance(Locale.ROOT).format(0.256) + " " + NumberFormat.getInstance(Locale.US).parse("1,234.5")
                + " " + new DecimalFormat("0.0E0", DecimalFormatSymbols.getInstance(Locale.ROOT)).format(-0.00123));
        System.out.println(new BigDecimal(BigInteger.TEN.pow(700).shiftLeft(3)).stripTrailingZeros() + " "
                + new BigDecimal(2).sqrt(MathContext.DECIMAL128) + " " + BigInteger.valueOf(5).pow(32).multiply(BigInteger.TWO));
    }
}
