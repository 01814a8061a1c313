// The platform's camera and memory.
#pragma once
#include <tlm_utils/multi_passthrough_target_socket.h>
#include <tlm_utils/simple_initiator_socket.h>

#include <cstring>
#include <fstream>
#include <vector>

#include "motion.h"

// One blocking transaction.
template <class Socket>
void Transfer(Socket &socket, tlm::tlm_command command, uint64_t address, void *data, size_t bytes)
{
    tlm::tlm_generic_payload payload;
    payload.set_command(command);
    payload.set_address(address);
    payload.set_data_ptr(static_cast<unsigned char *>(data));
    payload.set_data_length(bytes);
    payload.set_streaming_width(bytes);
    sc_core::sc_time delay = sc_core::SC_ZERO_TIME;
    socket->b_transport(payload, delay);
    sc_core::wait(delay);
    if (payload.is_response_error())
        SC_REPORT_ERROR("/platform", payload.get_response_string().c_str());
}

// A ring of frames, at a nanosecond for each byte.
struct Memory : sc_core::sc_module {
    static constexpr unsigned kFrames = 8;
    static uint64_t FrameAt(unsigned frame) { return frame % kFrames * FRAME_BYTES; }

    tlm_utils::multi_passthrough_target_socket<Memory> socket{"socket"};
    std::vector<uint8_t> bytes = std::vector<uint8_t>(kFrames * FRAME_BYTES);

    SC_CTOR(Memory) { socket.register_b_transport(this, &Memory::Transport); }

    void Transport(int, tlm::tlm_generic_payload &payload, sc_core::sc_time &delay)
    {
        const size_t length = payload.get_data_length();
        if (payload.get_address() + length > bytes.size())
            return payload.set_response_status(tlm::TLM_ADDRESS_ERROR_RESPONSE);
        uint8_t *inside = &bytes[payload.get_address()], *outside = payload.get_data_ptr();
        std::memcpy(payload.is_write() ? inside : outside, payload.is_write() ? outside : inside,
                    length);
        delay += sc_core::sc_time(length, sc_core::SC_NS);
        payload.set_response_status(tlm::TLM_OK_RESPONSE);
    }
};

// Plays a file of raw frames into the memory, one in every 200 microseconds.
struct Camera : sc_core::sc_module {
    tlm_utils::simple_initiator_socket<Camera> socket{"socket"};
    sc_core::sc_fifo_out<bool> frames{"frames"}; // True for each frame, and false at the end.
    std::ifstream film;

    SC_CTOR(Camera) { SC_THREAD(Play); }

    void Play()
    {
        char pixels[FRAME_BYTES];
        for (unsigned frame = 0; film.read(pixels, sizeof pixels); frame++) {
            Transfer(socket, tlm::TLM_WRITE_COMMAND, Memory::FrameAt(frame), pixels, sizeof pixels);
            frames.write(true);
            wait(200, sc_core::SC_US);
        }
        frames.write(false);
    }
};
