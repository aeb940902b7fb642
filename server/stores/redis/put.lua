-- Sets a field of a hash, with HSET or HSETNX, and gives the value that then stands.
-- If a log is named, the hash expires with it, and nothing is set once the log has gone.
local hash, log = unpack(KEYS)
local command, field, value, life = unpack(ARGV)

if log then
  life = redis.call('PTTL', log)
  if life <= 0 then
    return false
  end
end
redis.call(command, hash, field, value)
if life ~= '' then
  redis.call('PEXPIRE', hash, life)
end
return redis.call('HGET', hash, field)
