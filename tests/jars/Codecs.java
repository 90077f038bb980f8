import java.nio.charset.StandardCharsets;
import org.apache.commons.codec.binary.*;
import org.apache.commons.codec.digest.*;
import org.apache.commons.codec.language.*;
import org.apache.commons.codec.language.bm.*;
import org.apache.commons.codec.net.*;

public class Codecs {
    public static void main(String[] args) throws Exception {
        byte[] bytes = "Zwölf Boxkämpfer jagen Viktor".getBytes(StandardCharsets.UTF_8);
        System.out.println(Base64.encodeBase64String(bytes) + " " + new Base32().encodeToString(bytes));
        System.out.println(Hex.encodeHexString(bytes) + " " + new URLCodec().encode("a b&ü") + new QCodec().encode("ü?"));
        System.out.println(DigestUtils.md5Hex(bytes) + " " + DigestUtils.sha256Hex(bytes) + " " + MurmurHash3.hash32x86(bytes));
        System.out.println(new HmacUtils(HmacAlgorithms.HMAC_SHA_256, "key").hmacHex(bytes) + " " + Crypt.crypt("secret", "xy"));
        System.out.println(new Soundex().encode("Tymczak") + " " + new DoubleMetaphone().encode("Schmidt") + " "
                + new DaitchMokotoffSoundex().soundex("Peters"));
        System.out.println(Hex.class.getPackage().getImplementationTitle() + " "
                + Hex.class.getProtectionDomain().getCodeSource().getLocation());
    }
}
