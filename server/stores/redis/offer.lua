-- `Store.offer`. After the first two arguments come so many codes that wait, and then the paired.
local waiting, paired = unpack(KEYS)
local life, count = unpack(ARGV, 1, 2)

local time = redis.call('TIME')
local now = time[1] * 1000 + math.floor(time[2] / 1000)
redis.call('ZREMRANGEBYSCORE', paired, '-inf', now)
for index = 3, #ARGV do
  local set = index - 2 <= tonumber(count) and waiting or paired
  if set == paired or not redis.call('ZSCORE', paired, ARGV[index]) then
    redis.call('ZADD', set, now + life, ARGV[index])
    redis.call('PEXPIRE', set, life)
  end
end
return 1
