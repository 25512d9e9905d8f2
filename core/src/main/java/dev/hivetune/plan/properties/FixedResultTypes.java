package dev.hivetune.plan.properties;

import dev.hivetune.plan.properties.RoughType.Family;
import java.util.Set;

/** The built-in functions whose result has one type, whatever their arguments. */
final class FixedResultTypes {
    private static final Set<String> FLOATING = names("""
            acos asin atan cbrt corr cos cosh covar_pop covar_samp cume_dist degrees double e exp ln log log10 log2
            months_between percent_rank percentile percentile_approx percentile_cont percentile_disc pi pow power radians
            rand regr_avgx regr_avgy regr_intercept regr_r2 regr_slope regr_sxx regr_sxy regr_syy sin sinh sqrt std stddev
            stddev_pop stddev_samp tan tanh var_pop var_samp variance
            """);

    private static final Set<String> INTS = names("""
            ascii char_length character_length datediff day dayofmonth dayofweek dense_rank field find_in_set hash hour
            instr int length levenshtein locate minute month murmur_hash ntile octet_length position quarter rank row_number
            second size weekofyear year
            """);

    private static final Set<String> BIGINTS =
            names("bigint count crc32 factorial regr_count to_unix_timestamp unix_timestamp");

    private static final Set<String> TIMESTAMPS = names("""
            current_timestamp floor_day floor_hour floor_minute floor_month floor_quarter floor_second floor_week
            floor_year from_utc_timestamp timestamp to_utc_timestamp tumbling_window
            """);

    private static final Set<String> DATES = names("current_date date date_add date_sub to_date");

    private static final Set<String> BINARIES = names("aes_decrypt aes_encrypt binary encode unbase64 unhex");

    private static final Set<String> TEXTS = names("""
            concat concat_ws conv date_format format_number from_unixtime get_json_object lcase lower lpad ltrim parse_url
            regexp_extract regexp_replace replace reverse rpad rtrim string substr substring substring_index translate trim
            ucase upper
            """);

    private FixedResultTypes() {}

    static RoughType of(String function) {
        if (FLOATING.contains(function)) {
            return RoughType.DOUBLE;
        } else if (INTS.contains(function)) {
            return RoughType.INT;
        }
        return BIGINTS.contains(function) ? RoughType.BIGINT : RoughType.of(familyOf(function));
    }

    private static Family familyOf(String function) {
        if (TIMESTAMPS.contains(function)) {
            return Family.TIMESTAMP;
        } else if (BINARIES.contains(function)) {
            return Family.BINARY;
        }
        return DATES.contains(function) ? Family.DATE : TEXTS.contains(function) ? Family.TEXT : Family.OTHER;
    }

    private static Set<String> names(String text) {
        return Set.of(text.strip().split("\\s+"));
    }
}
