-- `Store.pair`. Both sets hold codes, each with the time at which it lapses.
local waiting, paired, caller = unpack(KEYS)
local known, own, life, caller_life = unpack(ARGV)
local call = redis.call

local last = call('GET', caller)
if last and last ~= known then
  return last
end

local time = call('TIME')
local now = time[1] * 1000 + math.floor(time[2] / 1000)
local function add(set, code)
  call('ZADD', set, now + life, code)
  call('PEXPIRE', set, life)
end
call('ZREMRANGEBYSCORE', waiting, '-inf', now)
call('ZREMRANGEBYSCORE', paired, '-inf', now)
call('ZREM', waiting, known, own)

local code = own
if not call('ZSCORE', paired, own) then
  local other = call('ZPOPMIN', waiting)[1]
  if other then
    code = other
    add(paired, other)
    if own == known and own ~= '' then
      add(paired, own)
    end
  elseif own == '' then
    return false
  else
    add(waiting, own)
  end
end
call('SET', caller, code, 'PX', caller_life)
return code
