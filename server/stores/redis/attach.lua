-- Sets a field of a hash that expires with a log, and gives the value that then stands.
local hash, log = unpack(KEYS)
local command, field, value = unpack(ARGV)

local life = redis.call('PTTL', log)
if life <= 0 then
  return false
end
redis.call(command, hash, field, value)
redis.call('PEXPIRE', hash, life)
return redis.call('HGET', hash, field)
