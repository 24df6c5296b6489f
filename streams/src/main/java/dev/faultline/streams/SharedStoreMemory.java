package dev.faultline.streams;

import dev.faultline.common.Units;
import dev.faultline.streams.log.ChunkStore;
import java.util.Map;
import org.apache.kafka.streams.state.RocksDBConfigSetter;
import org.rocksdb.BlockBasedTableConfig;
import org.rocksdb.Cache;
import org.rocksdb.CompressionType;
import org.rocksdb.LRUCache;
import org.rocksdb.Options;
import org.rocksdb.WriteBufferManager;

/** Gives all stores one budget outside the heap, which would otherwise grow with the partitions. */
public final class SharedStoreMemory implements RocksDBConfigSetter {
  private static final Cache CACHE = new LRUCache(256 * Units.MIB);
  private static final WriteBufferManager WRITES = new WriteBufferManager(128 * Units.MIB, CACHE);

  @Override
  public void setConfig(String storeName, Options options, Map<String, Object> configs) {
    var table = (BlockBasedTableConfig) options.tableFormatConfig();
    table.setBlockCache(CACHE);
    table.setCacheIndexAndFilterBlocks(true);
    options.setTableFormatConfig(table);
    options.setWriteBufferManager(WRITES);
    options.setCompressionType(CompressionType.LZ4_COMPRESSION);
    if (storeName.equals(ChunkStore.NAME)) {
      // Apart from their keys, chunks are not compressed anew at every compaction.
      options.setEnableBlobFiles(true);
      options.setMinBlobSize(512);
      options.setBlobCompressionType(CompressionType.LZ4_COMPRESSION);
      options.setEnableBlobGarbageCollection(true);
    }
  }

  @Override
  public void close(String storeName, Options options) {
    // The other stores go on using the budget.
  }
}
